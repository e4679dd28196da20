/** Macros and repeats, as in Microsoft's M80. */
import { hex } from "../../base/format.ts";
import { STEMS } from "../dialects/oddities.ts";
import { Fatal, Mistake, part, quoted, type Span } from "../mistake.ts";
import type { Pass } from "../pass.ts";
import { MOST_EXPANDED_LINES } from "../reader.ts";
import type { Line } from "../source.ts";
import { type Statement, splitOperands } from "../statement.ts";
import { GENERATED } from "../symbol-table.ts";
import { isName, NAME, STRING, unquote } from "../tokens.ts";
import { type Directive, type Directives, nameOf, operandsOf } from "./directive.ts";
import { argumentText, listText, macroArguments, wordCount } from "./macro-arguments.ts";
import { holdsJoin, Substitution } from "./macro-text.ts";

export interface Macro {
  /** In upper case. */
  readonly parameters: readonly string[];
  readonly body: readonly Line[];
  /** For each line of the body, the names that it makes LOCAL. */
  readonly declared: readonly (string | undefined)[];
}

/** A body's labels may still hold `&`, so its lines are not yet statements. */
const LABEL = String.raw`^(?:\s*[\w.?@$&]+:+|[\w.?@$&]+\s)?\s*`;
const OPENS = new RegExp(String.raw`${LABEL}\.?(?:REPT|IRPC?)\s|^\s*[\w.?@$&]+[\s:]+\.?MACRO(?![\w.?@$])`, "i");
const CLOSES = new RegExp(String.raw`${LABEL}\.?END[MR]\s*(?:;|$)`, "i");
const LOCAL = new RegExp(String.raw`^\s*\.?LOCAL\s+(${NAME}[^;]*)`, "i");
const ANY_STRING = new RegExp(STRING, "g");

/** Binding a name is about as much work as reading this many characters. */
const NAME_COST = 8;

/** The lines up to the matching ENDM. A label on that line is part of the body. */
function readBody(pass: Pass, { operation }: Statement): Line[] {
  const body: Line[] = [];
  let depth = 0;
  for (let line = pass.blockLine(); line; line = pass.blockLine()) {
    if (OPENS.test(line.text)) depth++;
    else if (CLOSES.test(line.text) && depth-- === 0) {
      const label = line.text.replace(/\.?END[MR]\s*(?:;.*)?$/i, "");
      return label.trim() ? [...body, { ...line, text: label }] : body;
    }
    body.push(line);
  }
  throw new Fatal(operation, `This ${operation.text.toUpperCase()} is never closed.`, "Add ENDM.");
}

function macroOf(parameters: readonly string[], body: readonly Line[]): Macro {
  // A nested block's LOCALs are its own.
  let depth = 0;
  const declared = body.map(({ text }) => {
    const locals = depth === 0 ? LOCAL.exec(text)?.[1] : undefined;
    if (OPENS.test(text)) depth++;
    else if (depth > 0 && CLOSES.test(text)) depth--;
    return locals;
  });
  return { parameters, body, declared };
}

/** The body once for each set of arguments. */
function* expansion(
  pass: Pass,
  { parameters, body, declared }: Macro,
  rounds: Iterable<string[]>,
  caller?: Line,
): Generator<Line> {
  const call = pass.line;
  for (const values of rounds) {
    pass.reader.spend(parameters.length * NAME_COST);
    const bindings = new Map(parameters.map((name, index) => [name, values[index] ?? ""]));
    const substitution = new Substitution(bindings, call, pass.reading);
    for (let index = 0; index < body.length; index++) {
      const [line, locals] = [body[index]!, declared[index]];
      if (locals) {
        pass.reader.spend(locals.length * NAME_COST);
        for (const name of locals.split(","))
          bindings.set(name.trim().toUpperCase(), GENERATED + hex(pass.generatedNames++, 4));
      } else {
        // What the dialect decides while arguments are put in is shown at this line.
        const inHand = pass.line;
        const { file, number, text, isExpanded, joined } = line;
        pass.line = { file, number, text, caller: caller ?? line.caller, isExpanded, joined };
        const made = substitution.apply(pass.line);
        pass.line = inHand;
        yield made;
      }
    }
  }
}

function expand(pass: Pass, cause: Span, lines: Iterator<Line>): void {
  pass.reader.expand(lines, cause, pass.conditions.depth);
}

/** `%expression` passes a value rather than text. */
function argumentsOf(pass: Pass, list: Span): string[] {
  return macroArguments(list, pass.reading, (text) => {
    if (text === "" && pass.reading.ask("missingIsZero")) return "0";
    // Nobody writes a decimal number with a zero before it.
    if (/^0[01]{3,}$/.test(text)) pass.reading.see("modern");
    if (/^[01]{4,}$/.test(text) && pass.reading.ask("percentValue") === "first, unless binary") return `%${text}`;
    pass.reading.seeOperands(text);
    const value = pass.values.value({ text, at: list.at }, false, pass.values.byteQuirks) || 0;
    const unsigned = value < 0 && pass.reading.ask("wraps") ? value & 0xffff : value;
    return unsigned
      .toString(pass.values.radix)
      .toUpperCase()
      .replace(/^[A-F]/, "0$&");
  });
}

export function callMacro(pass: Pass, macro: Macro, { operation, operands }: Statement): void {
  const { reading } = pass;
  const list = argumentText(operands, pass.line.text, reading);
  const values = argumentsOf(pass, list);
  const fits = values.length <= macro.parameters.length;
  if (fits && !reading.isModern && /\s/.test(list.text) && wordCount(list, reading) > macro.parameters.length)
    reading.see("lost on m80");
  if (values.slice(macro.parameters.length).some(Boolean)) {
    const message = `${quoted(operation.text)} takes only ${macro.parameters.length} of these arguments.`;
    pass.warn(operands, message, "Put an argument that holds commas or spaces in <angle brackets>.");
  }
  expand(pass, operation, expansion(pass, macro, [values], pass.line.caller ?? pass.line));
}

function parameterName(span: Span): string {
  if (isName(span.text)) return span.text.toUpperCase();
  throw new Mistake(span, `${quoted(span.text)} cannot be a parameter.`, "Give a name.");
}

function parametersOf({ reading }: Pass, names: Span[], body: Line[]): string[] {
  const parameters = names.map(parameterName);
  const seen = new Set<string>();
  const twice = names.find((_, index) => seen.size === seen.add(parameters[index]!).size);
  if (twice) throw new Mistake(twice, `Two parameters are called ${quoted(twice.text)}.`, "Rename one of them.");
  const long = new Map(parameters.filter(({ length }) => length >= 6).map((name) => [STEMS.sixLetters(name), name]));
  const words =
    long.size > 0
      ? body.flatMap(({ text }) =>
          text
            .split(";", 1)[0]!
            .toUpperCase()
            .split(/[^\w?@]/),
        )
      : [];
  if (words.some((word) => (long.get(STEMS.sixLetters(word)) ?? word) !== word)) reading.meet("sixLetters");
  return parameters;
}

/** The body is read first, so that a mistake in the heading does not let it loose. */
const block = (run: (pass: Pass, statement: Statement, body: Line[]) => void): Directive => ({
  run: (pass, statement) => run(pass, statement, readBody(pass, statement)),
  whenSkipped: readBody,
  takesText: true,
});

/** IRP and IRPC: a parameter, then what it stands for in turn. */
const forEach = (split: (list: Span, pass: Pass, isSpaced: boolean) => string[]): Directive =>
  block((pass, statement, body) => {
    const { operands, operation } = statement;
    const [name] = operandsOf(statement, "name, <list>", 1, Number.POSITIVE_INFINITY);
    const rest = part(argumentText(operands, pass.line.text, pass.reading), name.text.length);
    const list = part(rest, Number(rest.text[0] === ","));
    const rounds = split(list, pass, /\s/.test(pass.line.text[list.at - 1]!)).map((value) => [value]);
    expand(pass, operation, expansion(pass, macroOf(parametersOf(pass, [name], body), body), rounds));
  });

const outsideMacro = ({ operation, key }: Statement): Mistake =>
  new Mistake(operation, `${key} is outside any macro.`, "Remove it, or add the MACRO or REPT.");

export const MACROS: Directives = {
  MACRO: {
    ...block((pass, statement, body) => {
      // Newer assemblers put the name after the directive.
      const nameEnd = statement.label ? 0 : statement.operands.text.search(/[\s,]|$/);
      const name = nameEnd > 0 ? part(statement.operands, 0, nameEnd) : nameOf(statement);
      const parameters = parametersOf(
        pass,
        splitOperands(part(statement.operands, nameEnd + Math.sign(nameEnd))),
        body,
      );
      pass.reading.seeRedefinable(name.text);
      pass.macros.set(name.text.toUpperCase(), macroOf(parameters, body));
    }),
    takesLabel: true,
  },

  REPT: block((pass, statement, body) => {
    pass.reading.seeOperands(statement.operands.text);
    const count = pass.values.ranged(operandsOf(statement, "count")[0], 0, MOST_EXPANDED_LINES) || 0;
    const rounds = function* () {
      for (let round = 0; round < count; round++) yield [];
    };
    expand(pass, statement.operation, expansion(pass, macroOf([], body), rounds()));
  }),

  IRP: forEach((list, pass, isSpaced) => {
    if (isSpaced) pass.reading.see("not m80");
    const items = listText(list, pass.reading);
    const bare = items.text.replace(ANY_STRING, "''");
    if (bare.includes("^") || /^\s*%/.test(bare.slice(bare.lastIndexOf(",") + 1))) pass.reading.meet("signInList");
    if (/\s,/.test(bare)) pass.reading.meet("spaceInList");
    return items.text ? argumentsOf(pass, items) : [""];
  }),

  IRPC: forEach((list, { reading, line }, isSpaced) => {
    const { text, at } = listText(list, reading);
    if (holdsJoin(line, text)) reading.meet("joinInText");
    if (isSpaced) reading.see("lost on m80");
    if (isSpaced && reading.ask("spaceEndsText")) return [];
    if (/[!^]|^%|''/.test(text)) reading.meet("escapeInText");
    if (/![<>;]/.test(text) || (at === list.at && /[\s,;<]/.test(text))) reading.meet("looseList");
    if (text === "") return reading.ask("emptyTextRuns") ? [""] : [];
    const inner = unquote(text);
    return [...(inner === undefined || reading.ask("quotesAreText") ? text : inner)].map((letter) =>
      letter === "\0" ? "" : letter,
    );
  }),

  EXITM: (pass, statement) => {
    const frame = pass.reader.leave("expansion");
    if (!frame) throw outsideMacro(statement);
    pass.conditions.unwindTo(frame.conditions);
  },

  "ENDM ENDR LOCAL": (_, statement) => {
    throw outsideMacro(statement);
  },
};
