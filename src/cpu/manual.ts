/** What each instruction does, in words. */
import { intelNumber, PAIR_NAMES, restartAddress } from "./disassembly.ts";
import { type Condition, OPCODES, type Operation } from "./opcodes.ts";
import type { Flag } from "./registers.ts";

type FlagRules = Partial<Record<Flag, string>>;

export interface Explanation {
  readonly summary: string;
  /** The rule for each flag that it writes. The others keep their values. */
  readonly flags: FlagRules;
  /** Such as "7 cycles". */
  readonly cycles: string;
}

const RESULT: FlagRules = {
  s: "S is bit 7 of the result.",
  z: "Z is set if the result is zero.",
  p: "P is set if the result has an even number of 1 bits.",
};
const SUM: FlagRules = { ...RESULT, ac: "AC is the carry out of bit 3.", cy: "CY is the carry out of bit 7." };
const DIFFERENCE: FlagRules = {
  ...RESULT,
  ac: "AC is set if the low four bits need no borrow: the 8080 adds the operand's complement, and AC is that sum's carry out of bit 3.",
  cy: "CY is set if the subtraction borrows.",
};
const OR: FlagRules = { ...RESULT, ac: "AC is cleared.", cy: "CY is cleared." };
const AND: FlagRules = { ...OR, ac: "AC is bit 3 of A OR bit 3 of the operand, both taken before the AND." };
const INCREMENT: FlagRules = { ...RESULT, ac: "AC is set if the low four bits of the result are 0000." };
const DECREMENT: FlagRules = { ...RESULT, ac: "AC is set unless the low four bits of the result are 1111." };
const DECIMAL: FlagRules = {
  ...RESULT,
  ac: "AC is the carry out of bit 3 when the correction is added.",
  cy: "CY is set if 60H is added, and is never cleared.",
};
const FROM_TOP: FlagRules = { cy: "CY is the old bit 7 of A." };
const FROM_BOTTOM: FlagRules = { cy: "CY is the old bit 0 of A." };
const POPPED: FlagRules = {
  s: "S is bit 7 of the first byte popped.",
  z: "Z is bit 6 of the first byte popped.",
  ac: "AC is bit 4 of the first byte popped.",
  p: "P is bit 2 of the first byte popped.",
  cy: "CY is bit 0 of the first byte popped.",
};

type Page = readonly [summary: string, flags?: FlagRules];

const ADD: Page = ["Adds {source} to A.", SUM];
const ADC: Page = ["Adds {source} and the carry to A.", SUM];
const SUB: Page = ["Subtracts {source} from A.", DIFFERENCE];
const SBB: Page = ["Subtracts {source} and the carry from A.", DIFFERENCE];
const ANA: Page = ["Keeps only the bits of A that are also set in {source}.", AND];
const XRA: Page = ["Flips the bits of A that are set in {source}.", OR];
const ORA: Page = ["Sets the bits of A that are set in {source}.", OR];
const CMP: Page = [
  "Sets the flags as for A minus {source}, and leaves A alone: Z if equal, CY if A is less.",
  DIFFERENCE,
];

const PAGES: Record<Operation, Page> = {
  MOV: ["Copies {source} to {target}."],
  MVI: ["Copies {source} to {target}."],
  LXI: ["Loads {pair} with the 16-bit operand."],
  LDA: ["Loads A from the address."],
  STA: ["Stores A at the address."],
  LHLD: ["Loads L from the address, and H from the next."],
  SHLD: ["Stores L at the address, and H at the next."],
  LDAX: ["Loads A from the address in {pair}."],
  STAX: ["Stores A at the address in {pair}."],
  XCHG: ["Swaps DE and HL."],

  ADD,
  ADI: ADD,
  ADC,
  ACI: ADC,
  SUB,
  SUI: SUB,
  SBB,
  SBI: SBB,
  INR: ["Adds 1 to {target}. The carry is not changed.", INCREMENT],
  DCR: ["Subtracts 1 from {target}. The carry is not changed.", DECREMENT],
  INX: ["Adds 1 to {pair}."],
  DCX: ["Subtracts 1 from {pair}."],
  DAD: ["Adds {pair} to HL.", { cy: "CY is the carry out of bit 15." }],
  DAA: [
    "Makes A two decimal digits after an addition: adds 6 if the low digit is over 9 or AC is set, and 60H if A was over 99H or CY is set.",
    DECIMAL,
  ],

  ANA,
  ANI: ANA,
  XRA,
  XRI: XRA,
  ORA,
  ORI: ORA,
  CMP,
  CPI: CMP,
  RLC: ["Rotates A left; bit 7 goes to bit 0.", FROM_TOP],
  RRC: ["Rotates A right; bit 0 goes to bit 7.", FROM_BOTTOM],
  RAL: ["Shifts A left; the old carry goes to bit 0.", FROM_TOP],
  RAR: ["Shifts A right; the old carry goes to bit 7.", FROM_BOTTOM],
  CMA: ["Flips every bit of A."],
  CMC: ["Flips the carry.", { cy: "CY is inverted." }],
  STC: ["Sets the carry.", { cy: "CY is set." }],

  JMP: ["Jumps to the address."],
  Jcc: ["Jumps to the address if {condition}."],
  CALL: ["Pushes the address of the next instruction, and jumps."],
  Ccc: ["If {condition}, pushes the address of the next instruction, and jumps."],
  RET: ["Pops an address, and jumps to it."],
  Rcc: ["If {condition}, pops an address, and jumps to it."],
  RST: ["Pushes the address of the next instruction, and jumps to {restart}."],
  PCHL: ["Jumps to the address in HL."],

  PUSH: ["Lowers SP by 2, and stores {pair} there, low byte first."],
  POP: ["Loads {pair} from the address in SP, low byte first, and raises SP by 2."],
  XTHL: ["Swaps HL with the word on top of the stack."],
  SPHL: ["Copies HL to SP."],
  IN: ["Reads the port into A."],
  OUT: ["Writes A to the port."],
  EI: ["Allows interrupts, once the next instruction has run."],
  DI: ["Forbids interrupts."],
  HLT: ["Waits for an interrupt."],
  NOP: ["Does nothing."],
};

const STATUS_WORD: Partial<Record<Operation, Page>> = {
  PUSH: ["Lowers SP by 2, and stores there the flags, as S Z 0 AC 0 P 1 CY, and then A."],
  POP: [
    "Loads the flags and then A from the address in SP, and raises SP by 2. Flag bits 5, 3 and 1 stay 0, 0 and 1.",
    POPPED,
  ],
};

const CONDITIONS: Record<Condition, string> = {
  NZ: "Z is clear (not zero)",
  Z: "Z is set (zero)",
  NC: "CY is clear (no carry)",
  C: "CY is set (carry)",
  PO: "P is clear (odd parity)",
  PE: "P is set (even parity)",
  P: "S is clear (plus)",
  M: "S is set (minus)",
};

export function explain(code: number): Explanation {
  const opcode = OPCODES[code]!;
  const { operation, operands, condition, cycles, cyclesTaken } = opcode;
  const [template, flags = {}] = operands[0] === "PSW" ? STATUS_WORD[operation]! : PAGES[operation];
  const places = operands.map((name) => (name === "M" ? "the byte at HL" : name));
  const words: Record<string, string | undefined> = {
    target: places[0],
    source: opcode.immediate ? "the operand" : places.at(-1),
    pair: PAIR_NAMES[operands[0]!],
    condition: condition && CONDITIONS[condition],
    restart: intelNumber(restartAddress(opcode), 4),
  };
  const summary = template.replace(/\{(\w+)\}/g, (_, name: string) => words[name]!);
  return {
    summary: opcode.documented ? summary : `Undocumented; acts as ${opcode.mnemonic}. ${summary}`,
    flags,
    cycles: cyclesTaken === cycles ? `${cycles} cycles` : `${cyclesTaken} cycles if taken, ${cycles} if not`,
  };
}
