/** Encodes instructions from the CPU's own opcode table. */
import { PAIR_NAMES } from "../cpu/disassembly.ts";
import { OPCODES, type Opcode } from "../cpu/opcodes.ts";
import type { Evaluator } from "./evaluator.ts";
import { Mistake, quoted, type Span } from "./mistake.ts";
import { type Statement, splitOperands } from "./statement.ts";

/** Each mnemonic's opcodes, by their operands joined with commas. */
const FORMS = new Map<string, Map<string, Opcode>>();
for (const opcode of OPCODES.filter(({ documented }) => documented)) {
  const forms = FORMS.get(opcode.mnemonic) ?? new Map();
  FORMS.set(opcode.mnemonic, forms.set(opcode.operands.join(), opcode));
}

const REGISTERS = new Set<string>(OPCODES.flatMap(({ operation, operands }) => (operation === "RST" ? [] : operands)));
/** Some assemblers take BC for B, and A for PSW. */
const PAIRS = new Map([...Object.entries(PAIR_NAMES).map(([intel, full]) => [full, intel] as const), ["A", "PSW"]]);

const Z80_ONLY =
  /^(?:LD|JR|DJNZ|INC|DEC|EX|EXX|AND|OR|XOR|SBC|CPL|NEG|SCF|CCF|HALT|IM|BIT|RES|RET[IN]|R[LR][CD]?A?|S[LR][AL]|(?:LD|CP|IN)[ID]R?|OUT[ID]|OT[ID]R)$/;
/** Mnemonics that the two share, with operands that only the Z80 gives them. */
const Z80_FORMS = /^(?:(?:ADD|ADC|IN|OUT|JP|CALL) .*,|RET (?:N?[ZC]|P[OE]?|M)$|R[LR]C [A-EHL]$|CPI $)/i;
const Z80_OPERANDS = /^\((?:HL|BC|DE|SP|C|I[XY].*)\)$|^I[XY]$/i;

export const isMnemonic = (key: string): boolean => FORMS.has(key);
export const isRegister = (name: string): boolean => REGISTERS.has(name.toUpperCase());

/** The opcode of a mnemonic, with its register fields at zero. */
export function opcodeNamed(name: string): number | undefined {
  return FORMS.get(name.toUpperCase())?.values().next().value?.code;
}

/** Says so if a word is an instruction of the 8080's successors. */
export function foreignInstruction(word: Span): Mistake | undefined {
  const key = word.text.toUpperCase();
  if (Z80_ONLY.test(key)) return z80(word);
  if (key !== "RIM" && key !== "SIM") return undefined;
  return new Mistake(word, `${key} is an 8085 instruction, which the 8080 does not have.`, "Remove it.");
}

export function z80(span: Span): Mistake {
  return new Mistake(
    span,
    `${quoted(span.text.replace(/\s+/g, " "))} is Z80 assembly, not 8080.`,
    "Use Intel's 8080 mnemonics (MOV, MVI, LXI, JNZ...), or a Z80 assembler.",
  );
}

/** The opcode that a statement's mnemonic and registers pick. `aliases` are the names that EQU gave to registers. */
export function opcodeOf(statement: Statement, aliases?: ReadonlyMap<string, string>): Opcode | undefined {
  const forms = FORMS.get(statement.key);
  const fields = forms?.values().next().value?.operands.length;
  const registers = splitOperands(statement.operands)
    .slice(0, fields)
    .map(({ text }) => {
      const name = text.toUpperCase();
      return aliases?.get(name) ?? (forms?.size === 4 || forms?.size === 2 ? PAIRS.get(name) : undefined) ?? name;
    });
  return forms?.get(registers.join());
}

export function encode(statement: Statement, values: Evaluator, aliases: ReadonlyMap<string, string>): number[] {
  const operands = splitOperands(statement.operands);
  if (statement.key === "RST" && operands.length === 1) {
    return [FORMS.get("RST")!.get(String(values.ranged(operands[0]!, 0, 7) || 0))!.code];
  }
  const opcode = opcodeOf(statement, aliases);
  if (operands.length !== (opcode?.operands.length ?? 0) + (opcode?.immediate ? 1 : 0))
    throw misuse(statement, operands);
  const last = operands.at(-1)!;
  if (!opcode || (opcode.immediate && Z80_OPERANDS.test(last.text) && last.text[0] === "("))
    throw misuse(statement, operands);
  if (!opcode.immediate) return [opcode.code];
  return opcode.size === 2
    ? [opcode.code, values.byte(last)]
    : [opcode.code, ...values.word(last, opcode.immediate === "word")];
}

function misuse({ key, operation, operands: all }: Statement, operands: Span[]): Mistake {
  const span = all.text ? all : operation;
  if (Z80_FORMS.test(`${key} ${all.text}`) || operands.some(({ text }) => Z80_OPERANDS.test(text))) {
    return z80({ text: `${operation.text} ${all.text}`, at: operation.at });
  }
  const opcodes = [...FORMS.get(key)!.values()];
  const { operands: fields, immediate } = opcodes[0]!;
  const choices = fields.map((_, index) => [...new Set(opcodes.map((opcode) => opcode.operands[index]))].join("|"));
  const form = [...choices, ...(immediate ? [immediate] : [])].join(", ");
  if (!form) return new Mistake(span, `${key} takes no operand.`, "Remove it, or start a comment with a semicolon.");
  const message = all.text ? `${key} cannot take ${quoted(all.text)}.` : `${key} needs an operand.`;
  return new Mistake(span, message, `Write ${key} ${form}${key === "MOV" ? " (not M, M). MVI loads a number" : ""}.`);
}
