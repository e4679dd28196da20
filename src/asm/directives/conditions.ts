/** IF and its kin. */
import type { Place } from "../dialects/reading.ts";
import { isRegister } from "../instructions.ts";
import { Mistake, type Span } from "../mistake.ts";
import type { Pass } from "../pass.ts";
import type { Line } from "../source.ts";
import type { Statement } from "../statement.ts";
import { type Directive, type DirectiveAction, type Directives, operandsOf } from "./directive.ts";
import { macroArguments } from "./macro-arguments.ts";
import { holdsJoin } from "./macro-text.ts";

interface Open {
  readonly line: Line;
  readonly operation: Span;
  /** `waiting` until a branch is true, `taking` within that branch, and `done` after it or inside a false IF. */
  state: "waiting" | "taking" | "done";
  sawElse: boolean;
}

/** The IFs that are open. */
export class Conditions {
  /** The source depends on M80's second pass, which knows all that the first defined. */
  needsSecondPass = false;
  private readonly open: Open[] = [];
  /** Where IFDEF and IFNDEF did not find a name. */
  private readonly misses: (Place & { readonly name: string })[] = [];

  get depth(): number {
    return this.open.length;
  }

  get active(): boolean {
    return this.open.length === 0 || this.open.at(-1)!.state === "taking";
  }

  begin(line: Line, operation: Span, test: () => boolean): void {
    const open: Open = { line, operation, state: this.active ? "waiting" : "done", sawElse: false };
    this.open.push(open);
    if (open.state === "waiting" && test()) open.state = "taking";
  }

  /** ELSE has no test. */
  branch(operation: Span, test?: () => boolean): void {
    const open = this.innermost(operation);
    if (open.sawElse) throw new Mistake(operation, "This IF already has an ELSE.", "Look for a missing ENDIF above.");
    open.sawElse = !test;
    if (open.state !== "waiting") open.state = "done";
    else if (!test || test()) open.state = "taking";
  }

  end(operation: Span, { symbols, output, reading }: Pass): void {
    const { line, sawElse } = this.innermost(operation);
    this.open.pop();
    // A block that only gives a constant its default is the same to every assembler.
    const miss = this.misses.at(-1);
    if (miss?.line !== line || sawElse || miss.position !== output.lines.length || reading.isLiteral) return;
    if (symbols.isConstant(miss.name)) this.misses.pop();
  }

  miss(name: string, place: Place): void {
    this.misses.push({ name, ...place });
  }

  unwindTo(depth: number): void {
    this.open.splice(depth);
  }

  finish(pass: Pass): void {
    for (const { name, ...place } of this.misses) {
      if (isKnown(pass, name) && pass.reading.ask("ifdefSeesAll", place)) this.needsSecondPass = true;
    }
    for (const { operation, line } of this.open) {
      if (pass.diagnostics.isHopeless) return;
      pass.report(new Mistake(operation, "This IF is never closed.", "Add ENDIF."), line);
    }
  }

  private innermost(operation: Span): Open {
    const open = this.open.at(-1);
    if (open) return open;
    throw new Mistake(operation, `${operation.text.toUpperCase()} has no IF.`, "Remove it, or add the IF.");
  }
}

type Test = (pass: Pass, statement: Statement) => boolean;

/** Intel's assembler looks only at bit 0, so sources may take 1 for true and NOT 1, which is -2, for false. */
function holds(pass: Pass, condition: Span): boolean {
  pass.reading.seeOperands(condition.text);
  const value = pass.values.value(condition);
  if (!value || value % 2 !== 0) return Boolean(value);
  const truth = pass.reading.ask("truth");
  return truth === "not zero" || (truth !== "odd" && (value !== -2 || condition.text.includes("-")));
}

/** NUL asks whether the rest of the line, usually a macro's argument, is empty. */
const isTrue: Test = (pass, statement) => {
  const { text, at } = statement.operands;
  const nul = /(?<![\w.?@$])NUL(?![\w.?@$])/i.exec(text);
  if (!nul || pass.symbols.has("NUL")) return holds(pass, operandsOf(statement, "condition")[0]);
  const rest = text.slice(nul.index + nul[0].length).trim();
  if (/[\s*/+-]/.test(rest.replace(/^'[^']*'/, "x"))) pass.reading.meet("nulOfExpression");
  return holds(pass, { text: `${text.slice(0, nul.index)}${rest ? 0 : -1}`, at });
};
const isKnown = (pass: Pass, name: string): boolean => pass.symbols.has(name) || pass.macros.has(name.toUpperCase());
const isDefined: Test = (pass, statement) => {
  const [{ text }] = operandsOf(statement, "name");
  if (isKnown(pass, text) || pass.defines.has(text.toUpperCase())) return true;
  pass.conditions.miss(text, pass.reading.place());
  return isRegister(text) && pass.reading.ask("ifdefSeesAll");
};
const isSecondPass: Test = (pass) => {
  pass.conditions.needsSecondPass = true;
  return pass.isSecond;
};
const isBlank: Test = ({ reading }, { operands: { text } }) =>
  /^(?:<>)?$/.test(text) || (/^<\s+>$/.test(text) && !reading.ask("comparesExactly"));
const areIdentical: Test = (pass, { operands }) => {
  const [first = "", second = ""] = macroArguments(operands, pass.reading);
  if (holdsJoin(pass.line, operands.text) && pass.reading.ask("comparesExactly")) pass.reading.meet("joinInText");
  // To M80, an empty argument is not even like another.
  if (first === second && /^\0?$/.test(first)) return !pass.reading.ask("emptyIsNul");
  const isAlike = first.trim().toUpperCase() === second.trim().toUpperCase();
  return first === second || (isAlike && !pass.reading.ask("comparesExactly"));
};

const always = (run: DirectiveAction): Directive => ({ run, whenSkipped: run });

const opening = (test: Test, wanted = true): Directive => ({
  ...always((pass, statement) =>
    pass.conditions.begin(pass.line, statement.operation, () => test(pass, statement) === wanted),
  ),
  takesText: true,
});

export const CONDITIONS: Directives = {
  "IF IFT COND": opening(isTrue),
  "IFE IFF": opening(isTrue, false),
  IFDEF: opening(isDefined),
  IFNDEF: opening(isDefined, false),
  IFB: opening(isBlank),
  IFNB: opening(isBlank, false),
  IFIDN: opening(areIdentical),
  IFDIF: opening(areIdentical, false),
  IF1: opening(isSecondPass, false),
  IF2: opening(isSecondPass),
  "ELSEIF ELIF": always((pass, statement) =>
    pass.conditions.branch(statement.operation, () => isTrue(pass, statement)),
  ),
  ELSE: always((pass, { operation }) => pass.conditions.branch(operation)),
  "ENDIF ENDC": always((pass, { operation }) => pass.conditions.end(operation, pass)),
};
