import type { ProgramSymbol } from "./debug-info.ts";
import { Mistake, quoted, type Span } from "./mistake.ts";
import type { Line } from "./source.ts";

/** A variable may be given a new value. */
export type SymbolKind = ProgramSymbol["kind"] | "variable";

interface Definition {
  readonly name: string;
  readonly kind: SymbolKind;
  readonly line: Line;
  readonly changed: boolean;
  /** NaN while it depends on something unknown. */
  value: number;
}

/** The start of the names that LOCAL makes up. */
export const GENERATED = "??";

/** Digital Research's assemblers ignore `$` inside a name. */
const withoutDollars = (key: string): string => key.replace(/(?!^)\$/g, "");

/** The symbols of one pass. A name used before it is defined takes its value from the pass before. */
export class SymbolTable {
  /** The last ordinary label, to which names that start with a dot belong. */
  scope = "";
  private readonly defined = new Map<string, Definition>();
  private readonly byPlainKey = new Map<string, Definition>();
  private readonly assumed = new Map<string, number | undefined>();
  private previous: SymbolTable | undefined;

  constructor(previous: SymbolTable | undefined) {
    this.previous = previous;
    if (previous) previous.previous = undefined;
  }

  /** Returns a function that corrects the value. */
  define(span: Span, value: number, kind: SymbolKind, line: Line): (value: number) => void {
    const name = this.fullName(span.text);
    const key = name.toUpperCase();
    const old = this.defined.get(key);
    if (kind === "label" && name === span.text && !name.startsWith(GENERATED)) this.scope = name;
    const mayRepeat = kind === "variable" ? old?.kind === kind : kind === "constant" && Object.is(old?.value, value);
    if (old && !mayRepeat) {
      const { file, number } = old.line.caller ?? old.line;
      throw new Mistake(
        span,
        `${quoted(name)} is already defined, at ${file}:${number}.`,
        "Rename one of them. Use SET for a value that changes, and LOCAL for a label in a macro.",
      );
    }
    const definition = { name, kind, line, value, changed: kind === "variable" && old !== undefined };
    this.defined.set(key, definition);
    if (key.includes("$")) this.byPlainKey.set(withoutDollars(key), definition);
    return (corrected) => {
      definition.value = corrected;
    };
  }

  /** Whether the name is defined above this point. */
  has(name: string): boolean {
    return this.find(this.fullName(name).toUpperCase()) !== undefined;
  }

  value(name: string): number | undefined {
    const key = this.fullName(name).toUpperCase();
    const known = this.defined.get(key);
    if (known) return known.value;
    const value = (this.previous?.find(key) ?? this.find(key))?.value;
    this.assumed.set(key, value);
    return value;
  }

  /** A symbol that turned out to differ from what was assumed of it. If there is one, another pass is needed. */
  unsettled(): Definition | undefined {
    for (const [key, value] of this.assumed) {
      const definition = this.find(key);
      if (!Object.is(definition?.value, value)) return definition ?? this.previous?.find(key);
    }
    return undefined;
  }

  list(): ProgramSymbol[] {
    return [...this.defined.values()]
      .filter(({ name, changed }) => !changed && !name.startsWith(GENERATED))
      .map(({ name, value, kind }) => ({ name, value, kind: kind === "label" ? kind : "constant" }));
  }

  private fullName(name: string): string {
    return name[0] === "." && name[1] !== "." ? this.scope + name : name;
  }

  private find(key: string): Definition | undefined {
    const exact = this.defined.get(key);
    if (exact) return exact;
    const plain = withoutDollars(key);
    return this.defined.get(plain) ?? this.byPlainKey.get(plain);
  }
}
