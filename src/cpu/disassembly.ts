/** One instruction as text, in Intel's mnemonics or Zilog's. */
import { hex } from "../base/format.ts";
import { OPCODES, type Opcode, type Operation } from "./opcodes.ts";

export type Syntax = "intel" | "z80";

export interface DisassemblyOptions {
  readonly syntax?: Syntax;
  /** A name to show in place of a 16-bit operand. */
  nameOf?(address: number): string | undefined;
}

export interface Disassembled {
  readonly opcode: Opcode;
  readonly size: number;
  readonly bytes: readonly number[];
  /** The byte or word after the opcode. */
  readonly value: number | undefined;
  readonly mnemonic: string;
  readonly operands: string;
  readonly text: string;
}

/** `1` and `2` stand for the registers, `p` for a pair, `c` for the condition and `n` for the number. */
// biome-ignore format: a table
const ZILOG: Record<Operation, string> = {
  MOV: "LD 1,2", MVI: "LD 1,n", LXI: "LD p,n", LDA: "LD A,(n)", STA: "LD (n),A", LHLD: "LD HL,(n)", SHLD: "LD (n),HL",
  LDAX: "LD A,(p)", STAX: "LD (p),A", XCHG: "EX DE,HL",
  ADD: "ADD A,1", ADI: "ADD A,n", ADC: "ADC A,1", ACI: "ADC A,n", SUB: "SUB 1", SUI: "SUB n", SBB: "SBC A,1",
  SBI: "SBC A,n", INR: "INC 1", DCR: "DEC 1", INX: "INC p", DCX: "DEC p", DAD: "ADD HL,p", DAA: "DAA",
  ANA: "AND 1", ANI: "AND n", XRA: "XOR 1", XRI: "XOR n", ORA: "OR 1", ORI: "OR n", CMP: "CP 1", CPI: "CP n",
  RLC: "RLCA", RRC: "RRCA", RAL: "RLA", RAR: "RRA", CMA: "CPL", CMC: "CCF", STC: "SCF",
  JMP: "JP n", Jcc: "JP c,n", CALL: "CALL n", Ccc: "CALL c,n", RET: "RET", Rcc: "RET c", RST: "RST n", PCHL: "JP (HL)",
  PUSH: "PUSH p", POP: "POP p", XTHL: "EX (SP),HL", SPHL: "LD SP,HL", IN: "IN A,(n)", OUT: "OUT (n),A",
  EI: "EI", DI: "DI", HLT: "HALT", NOP: "NOP",
};

/** Intel names a pair by its first register. */
export const PAIR_NAMES: Readonly<Record<string, string>> = { B: "BC", D: "DE", H: "HL", SP: "SP", PSW: "AF" };

/** Hexadecimal as Intel writes it: 12H, 0FFH. */
export function intelNumber(value: number, digits: number): string {
  const text = hex(value, digits);
  return `${text[0]! > "9" ? "0" : ""}${text}H`;
}

/** Where an RST goes. */
export const restartAddress = ({ code }: Opcode): number => code & 0x38;

function zilog(opcode: Opcode, number: string | undefined): [mnemonic: string, operands: string] {
  const [mnemonic, pattern = ""] = ZILOG[opcode.operation].split(" ");
  const [first, second] = opcode.operands.map((name) => (name === "M" ? "(HL)" : name));
  const n = number ?? intelNumber(restartAddress(opcode), 2);
  const fields: Record<string, string | undefined> = {
    1: first,
    2: second,
    p: PAIR_NAMES[first!],
    c: opcode.condition,
    n,
  };
  return [mnemonic!, pattern.replace(/[12pcn]/g, (letter) => fields[letter]!)];
}

/** An undocumented opcode reads as the instruction that it acts as; `opcode.documented` tells them apart. */
export function disassemble(
  peek: (address: number) => number,
  address: number,
  options: DisassemblyOptions = {},
): Disassembled {
  const opcode = OPCODES[peek(address)]!;
  const { size } = opcode;
  const bytes = [opcode.code];
  for (let offset = 1; offset < size; offset++) bytes.push(peek((address + offset) & 0xffff));
  const value = size === 1 ? undefined : bytes[1]! | ((bytes[2] ?? 0) << 8);
  const name = size === 3 ? options.nameOf?.(value!) : undefined;
  const number = value === undefined ? undefined : (name ?? intelNumber(value, size === 3 ? 4 : 2));
  const [mnemonic, operands] =
    options.syntax === "z80"
      ? zilog(opcode, number)
      : [opcode.mnemonic, [...opcode.operands, ...(number ? [number] : [])].join()];
  return { opcode, size, bytes, value, mnemonic, operands, text: operands ? `${mnemonic} ${operands}` : mnemonic };
}
