/** Encodes instructions from the CPU's own opcode table. */
import { PAIR_NAMES } from "../cpu/disassembly.ts";
import { OPCODES, type Opcode } from "../cpu/opcodes.ts";
import { Mistake, quoted, Slip, type Span } from "./mistake.ts";
import type { Pass } from "./pass.ts";
import { type Statement, splitOperands } from "./statement.ts";
import { isIntelMnemonic, isZ80Form, isZ80Mnemonic, isZilogMnemonic, z80, zilogForm } from "./zilog.ts";

/** Each of Intel's mnemonics with its opcodes, by their operands joined with commas. */
const FORMS = new Map<string, Map<string, Opcode>>();
for (const opcode of OPCODES.filter(({ documented }) => documented)) {
  const forms = FORMS.get(opcode.mnemonic) ?? new Map();
  FORMS.set(opcode.mnemonic, forms.set(opcode.operands.join(), opcode));
}

/** To the old assemblers a register is only a name for its number. */
const REGISTERS = new Map([...[..."BCDEHLMA"].map((name, code) => [name, code] as const), ["SP", 6], ["PSW", 6]]);
/** Some assemblers take BC for B, and A for PSW. */
const PAIRS = new Map([...Object.entries(PAIR_NAMES).map(([intel, full]) => [full, intel] as const), ["A", "PSW"]]);

/** Zilog has these too, for another instruction. */
const TWO_FACED = new Set(["JP", "CP"]);

export const isMnemonic = (key: string): boolean => FORMS.has(key) || isZilogMnemonic(key);
export const registerNumber = (name: string): number | undefined => REGISTERS.get(name.toUpperCase());
export const isRegister = (name: string): boolean => REGISTERS.has(name.toUpperCase());

const firstForm = (key: string): Opcode | undefined => FORMS.get(key)?.values().next().value;

/** The opcode of a mnemonic, with its register fields at zero. */
export const opcodeNamed = (name: string): number | undefined => firstForm(name.toUpperCase())?.code;

/** The first byte of an instruction in parentheses, such as `(MOV A,B)`. Its number may be left out. */
export function enclosedOpcode(text: string): number | undefined {
  const [, mnemonic = "", operands = ""] = /^\(\s*([A-Z]+)\s+([\w?@$][\w?@$,\s]*)\)$/.exec(text.toUpperCase()) ?? [];
  const first = firstForm(mnemonic);
  const list = operands.split(",").map((operand) => operand.trim());
  // `(RET OR 8)` is an expression.
  if (!first || list.some((operand) => /\s/.test(operand))) return undefined;
  const registers = first.immediate && list.length > first.operands.length ? list.slice(0, -1) : list;
  return FORMS.get(mnemonic)!.get(registers.join())?.code;
}

/** Says so if a word is an instruction of the 8080's successors. */
export function foreignInstruction(word: Span): Mistake | undefined {
  const key = word.text.toUpperCase();
  if (isZ80Mnemonic(key)) return z80(word);
  if (key !== "RIM" && key !== "SIM") return undefined;
  return new Mistake(word, `${key} is an 8085 instruction, which the 8080 does not have.`, "Remove it.");
}

/** An opcode, and the operand that gives the bytes after it. */
interface Form {
  readonly opcode: Opcode;
  readonly number: Span | undefined;
}

/** `nameOf` gives the register that an operand stands for. */
function intelForm(key: string, operands: readonly Span[], nameOf: (operand: Span) => string): Form | undefined {
  const [forms, first] = [FORMS.get(key), firstForm(key)];
  if (!forms || !first || operands.length !== first.operands.length + (first.immediate ? 1 : 0)) return undefined;
  const takesPairs = forms.size === 4 || forms.size === 2;
  const registers = operands.slice(0, first.operands.length).map((operand) => {
    const name = nameOf(operand);
    return (takesPairs && PAIRS.get(name)) || name;
  });
  const opcode = forms.get(registers.join());
  const number = first.immediate ? operands.at(-1) : undefined;
  return opcode && { opcode, number };
}

/** The opcodes that a statement may stand for: two if Intel and Zilog mean different things by it. */
export function opcodesOf({ key, operands }: Statement): number[] {
  const list = splitOperands(operands);
  const forms = [intelForm(key, list, ({ text }) => text.toUpperCase()), zilogForm(key, list)];
  const [intel, zilog] = forms.map((form) => form?.opcode.code);
  return [...new Set([zilog && !forms[1]!.number ? zilog : intel, zilog])].filter((code) => code !== undefined);
}

export function encode(pass: Pass, statement: Statement): number[] {
  const operands = splitOperands(statement.operands);
  if (statement.key === "RST" && operands.length === 1) return [restart(pass, operands[0]!)];
  const { opcode, number } = formOf(pass, statement, operands);
  if (!number) return [opcode.code];
  const { values } = pass;
  if (/^(?:[A-EHILMR]|SP|PSW|\(?I[XY]\b.*)$/i.test(number.text)) checkNumber(pass, statement, operands, number);
  return opcode.size === 2
    ? [opcode.code, values.byte(number)]
    : [opcode.code, ...values.word(number, opcode.immediate === "word")];
}

/** Intel writes the restart's number, and Zilog its address. */
function restart(pass: Pass, operand: Span): number {
  const value = pass.values.value(operand);
  const isAddress = value > 7 && (value & ~0x38) === 0 && pass.spelling.hasZilog();
  return FORMS.get("RST")!.get(String(isAddress ? value / 8 : pass.values.ranged(operand, 0, 7) || 0))!.code;
}

function formOf(pass: Pass, statement: Statement, operands: Span[]): Form {
  const { key } = statement;
  const { registerAliases: aliases, spelling, reading } = pass;
  const named = ({ text }: Span): string => aliases.get(text.toUpperCase()) ?? text.toUpperCase();
  const intel = intelForm(key, operands, named);
  if (intel && !TWO_FACED.has(key)) {
    if (!isZilogMnemonic(key)) spelling.note("intel");
    else if (/^(?:AF|BC|DE|HL)$/i.test(operands[0]?.text ?? "") && !intel.number) spelling.note("pairs");
    else if (!intel.number && intel.opcode !== zilogForm(key, operands)?.opcode) spelling.note("letters");
    return intel;
  }
  const parenthesisReads = (): boolean => {
    const isForZ80 = /^(?:BC|DE|SP)$/i.test(operands[0]!.text);
    if (isForZ80) reading.meet("pairFromMemory");
    return reading.ask("parenthesisReads") && !isForZ80;
  };
  const zilog = zilogForm(key, operands, { aliases, parenthesisReads });
  // `JP n` and `CP n`; and `SUB n`, which is a register's number only to assemblers that know nothing of Zilog.
  const isShared = FORMS.has(key) && operands.length === 1 && (zilog?.number || pass.symbols.has(operands[0]!.text));
  const syntax = !zilog || !isShared ? "z80" : intel ? spelling.syntax() : spelling.hasZilog() ? "z80" : "intel";
  if (!syntax) pass.report(twoMeanings(statement, zilog!, "this source has mnemonics of both"));
  if (syntax === "intel" && intel && !spelling.declared) warnUnlessShown(pass, statement, zilog!);
  if (zilog && syntax !== "intel") {
    if (!isShared) spelling.note("z80");
    if (key === "LD" && /^\[[^\]]*\]$/.test(zilog.number?.text ?? "")) throw inBrackets(zilog.number!);
    reading.see("not dri");
    // M80 can be given Zilog's mnemonics by a switch, but never takes them after `.8080`.
    if (spelling.declared !== "z80") reading.see(spelling.declared && !isShared ? "modern" : "not m80");
    return zilog;
  }
  const form = intel ?? numberedForm(pass, statement, operands, named);
  if (form) return form;
  throw misuse(statement, operands);
}

/** A later line may yet show whose mnemonics they are. */
function warnUnlessShown(pass: Pass, statement: Statement, zilog: Form): void {
  const { line, spelling, diagnostics } = pass;
  if (spelling.isShown) return;
  const doubt = twoMeanings(statement, zilog, "nothing in this source tells which. It is taken as Intel's");
  pass.closing.push(() => spelling.isShown || diagnostics.add("warning", line, doubt));
}

function twoMeanings({ key, operation }: Statement, zilog: Form, why: string): Mistake {
  const meaning = key === "JP" ? "jump if plus" : "call if plus";
  return new Mistake(
    operation,
    `${key} is ${meaning} to Intel, but ${zilog.opcode.mnemonic} to Zilog, and ${why}.`,
    "Put the line .8080 above it for Intel's meaning, or .Z80 for Zilog's.",
  );
}

const inBrackets = (operand: Span): Mistake =>
  new Mistake(
    operand,
    "Square brackets read memory in some assemblers, and only group in others.",
    "Use parentheses for what is at that address, or none for the number itself.",
  );

/** Registers given by value, as in `INR PAIR+1`. */
function numberedForm(pass: Pass, statement: Statement, operands: Span[], named: (operand: Span) => string) {
  const { key } = statement;
  const fields = operands.slice(0, firstForm(key)?.operands.length ?? 0);
  const numbered = fields.filter((operand) => !isRegister(named(operand)));
  const isValue = ({ text }: Span): boolean => /^\d|[+-]./.test(text) || pass.symbols.value(text) !== undefined;
  if (numbered.length === 0 || !numbered.every(isValue) || isZ80Form(key, operands)) return undefined;
  const choices = [...FORMS.get(key)!.values()].flatMap((opcode) => opcode.operands);
  const form = intelForm(key, operands, (operand) => {
    if (!numbered.includes(operand)) return named(operand);
    const number = pass.values.value(operand) || 0;
    return choices.find((name) => registerNumber(name) === number) ?? "";
  });
  if (form && !pass.reading.isLiteral) {
    const { span, message, remedy } = misuse(statement, operands);
    if (numbered.some(({ text }) => /^\d\w*$/.test(text))) pass.report(new Slip(span, message, remedy));
    else pass.warn(span, `This is taken for ${key} ${form.opcode.operands}, by the register's number.`, remedy);
  }
  return form;
}

/** A register where a number belongs. */
function checkNumber(pass: Pass, statement: Statement, operands: Span[], number: Span): void {
  if (pass.symbols.value(/\w+/.exec(number.text)![0]) !== undefined) return;
  if (isZ80Form(statement.key, operands)) throw misuse(statement, operands);
  const isIntels = isIntelMnemonic(statement.key) && pass.spelling.declared !== "z80";
  if (!isRegister(number.text) || (pass.reading.isLiteral && isIntels)) return;
  const message = `${quoted(number.text)} is a register, but a value belongs here.`;
  pass.report(new Slip(number, message, "Check the mnemonic: MOV or MVI, ADD or ADI."));
}

function misuse({ key, operation, operands: all }: Statement, operands: Span[]): Mistake {
  const span = all.text ? all : operation;
  if (isZ80Form(key, operands)) return z80({ text: `${operation.text} ${all.text}`.trim(), at: operation.at });
  const message = all.text ? `${key} cannot take ${quoted(all.text)}.` : `${key} needs an operand.`;
  const opcodes = [...(FORMS.get(key)?.values() ?? [])];
  if (!opcodes[0]) return new Mistake(span, message, `The 8080 has no such ${key}. Check the operands.`);
  const { operands: fields, immediate } = opcodes[0];
  const choices = fields.map((_, index) => [...new Set(opcodes.map((opcode) => opcode.operands[index]))].join("|"));
  const form = [...choices, ...(immediate ? [immediate] : [])].join(", ");
  if (!form) return new Mistake(span, `${key} takes no operand.`, "Remove it, or start a comment with a semicolon.");
  return new Mistake(span, message, `Write ${key} ${form}${key === "MOV" ? " (not M, M). MVI loads a number" : ""}.`);
}
