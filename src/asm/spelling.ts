import type { Syntax } from "../cpu/disassembly.ts";

/**
 * `pairs` is `PUSH HL` and the like: Zilog's way, which some who write Intel's mnemonics borrow. `letters` is `PUSH H`
 * and `ADD M`, which others borrow the other way.
 */
type Sign = Syntax | "pairs" | "letters";

/** `JP`, `CP` and a few more mean one thing to Intel and another to Zilog. This knows whose mnemonics a source uses. */
export class Spelling {
  /** From a directive. zasm's `.8080` only names the processor, so Intel's is taken only where both are used. */
  declared: Syntax | undefined;
  private readonly used = new Set<Sign>();
  private readonly assumed: ReadonlySet<Sign> | undefined;
  private wasAsked = false;

  constructor(previous: Spelling | undefined) {
    this.assumed = previous?.used;
  }

  /** The answers were given before the whole source had been seen. */
  get needsAnotherPass(): boolean {
    return (
      this.wasAsked && (this.used.has("z80") || this.used.has("pairs")) && (this.assumed?.size ?? 0) < this.used.size
    );
  }

  /** Whether any instruction so far shows whose mnemonics they are. */
  get isShown(): boolean {
    return this.used.size > 0;
  }

  /** For an instruction that is written so in only one of the two. */
  note(sign: Sign): void {
    if (this.declared !== "z80") this.used.add(sign);
  }

  /** Whether any of the source's mnemonics is Zilog's alone. */
  hasZilog(): boolean {
    this.wasAsked = true;
    const signs = this.assumed ?? this.used;
    return this.declared === "z80" || signs.has("z80") || (signs.has("pairs") && !signs.has("intel"));
  }

  /** Undefined if the source mixes the two. */
  syntax(): Syntax | undefined {
    if (!this.hasZilog()) return "intel";
    return this.declared !== "z80" && (this.assumed ?? this.used).has("intel") ? this.declared : "z80";
  }
}
