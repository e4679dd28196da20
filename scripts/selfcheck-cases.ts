/** Writes roms/selfcheck/cases.asm from the single-instruction vectors. Its test runs this: `npx vitest run selfcheck -u`. */
import { intelNumber } from "../src/cpu/disassembly.ts";
import { OPCODES, type Opcode } from "../src/cpu/opcodes.ts";
import { FLAG_BITS } from "../src/cpu/registers.ts";
import type { Vector } from "../src/suites/vectors/read.ts";

/** The memory that a case may borrow: above the program's code, and below any likely CP/M. */
const FIRST_BORROWED = 0x0800;
const LAST_BORROWED = 0xdfff;

/** Harnesses use the lowest ports for their own ends. */
const FIRST_SAFE_PORT = 0x80;

/** These get all the vectors that sit on the edges of carry and half-carry. Their other forms share the arithmetic. */
const THOROUGH = /^(ADI|ACI|SUI|SBI|CPI|ANI|DAA|INR A|DCR A|DAD B|INX B|DCX B)\b/;
const isEdge = ({ n, op }: Vector) => n >= 12 && n <= (OPCODES[op]!.operation === "DAA" ? 77 : 47);

interface Case extends Vector {
  readonly wrongTurn: number;
}

const nameOf = ({ mnemonic, operands }: Opcode) => `${mnemonic} ${operands.join()}`.trim();
const threeFrom = (address: number) => [address, address + 1, address + 2];

/** Adds the way that a jump must not go. Without one, it is the right way. */
function toCase(vector: Vector): Case {
  const { op, initial, final, ram } = vector;
  const { size, operation, condition } = OPCODES[op]!;
  const next = initial.pc + size;
  const byteAt = (address: number) => ram.find(([at]) => at === address)?.[1] ?? 0;
  if (final.pc !== next || !condition) return { ...vector, wrongTurn: next };
  if (operation !== "Rcc") return { ...vector, wrongTurn: byteAt(initial.pc + 1) | (byteAt(initial.pc + 2) << 8) };
  // A return that is not taken reads no stack, so it is given one.
  const wrongTurn = next + 3;
  const stack = [wrongTurn & 0xff, wrongTurn >> 8].map((byte, at): Vector["ram"][0] => [initial.sp + at, byte, byte]);
  return { ...vector, ram: [...ram, ...stack], wrongTurn };
}

/** Whether its memory and the jumps back from it are clear of each other, the program and the system. */
function fits({ op, final, ram, wrongTurn, in: input, out }: Case): boolean {
  const landing = threeFrom(final.pc);
  const others = [...ram.map(([address]) => address), ...(wrongTurn === final.pc ? [] : threeFrom(wrongTurn))];
  const borrowed = OPCODES[op]!.operation === "RST" ? others : [...others, ...landing];
  return (
    new Set([...others, ...landing]).size === others.length + landing.length &&
    borrowed.every((address) => address >= FIRST_BORROWED && address <= LAST_BORROWED) &&
    ((input ?? out)?.[0] ?? FIRST_SAFE_PORT) >= FIRST_SAFE_PORT
  );
}

/** What a case shows about its instruction. Cases are picked until everything that can be shown has been. */
function lessons({ op, initial, final, wrongTurn }: Case, writesHalfCarry: boolean): string[] {
  const flag = (f: number, name: keyof typeof FLAG_BITS) => (f >> FLAG_BITS[name]) & 1;
  const flags = Object.keys(FLAG_BITS) as (keyof typeof FLAG_BITS)[];
  return [
    ...flags.map((name) => `${name} from ${flag(initial.f, name)} to ${flag(final.f, name)}`),
    ...(writesHalfCarry ? [`ac ${flag(final.f, "ac")} with bit 3 of A from ${initial.a & 8} to ${final.a & 8}`] : []),
    ...(OPCODES[op]!.condition ? [`wrong turn ${wrongTurn === initial.pc + OPCODES[op]!.size}`] : []),
  ];
}

function pick(opcode: Opcode, cases: Case[]): Case[] {
  const writesHalfCarry = cases.some(({ initial, final }) => (initial.f ^ final.f) & (1 << FLAG_BITS.ac));
  const picked = THOROUGH.test(nameOf(opcode)) ? cases.filter(isEdge) : [];
  for (;;) {
    const shown = new Set(picked.flatMap((each) => lessons(each, writesHalfCarry)));
    const gains = cases.map((each) => lessons(each, writesHalfCarry).filter((lesson) => !shown.has(lesson)).length);
    const most = Math.max(...gains);
    if (most === 0) return picked.sort((one, other) => one.n - other.n);
    // The later vectors have random registers, which tell apart more than the edge values do.
    picked.push(cases[gains.lastIndexOf(most)]!);
  }
}

function caseSource({ n, initial, final, ram, wrongTurn }: Case): string {
  const words = (...values: number[]) => values.map((value) => intelNumber(value, 4)).join();
  const state = ({ a, f, b, c, d, e, h, l, sp, pc }: Vector["initial"]) =>
    words((a << 8) | f, (b << 8) | c, (d << 8) | e, (h << 8) | l, sp, pc);
  const cells = ram.map(([address, before, after]) => words(address, (after << 8) | before));
  return `\tCASE ${ram.length},<${[state(initial), state(final), words(wrongTurn), ...cells].join(", ")}> ; ${n}`;
}

export function selfcheckCases(vectors: readonly Vector[]): string {
  // HLT and RST 0 both end a program.
  const opcodes = OPCODES.filter((opcode) => opcode.documented && !["HLT", "RST 0"].includes(nameOf(opcode)));
  const groups = [...new Set(opcodes.map(({ operation }) => operation))].flatMap((operation) => [
    `\n\tDB '${operation}$'`,
    ...opcodes
      .filter((opcode) => opcode.operation === operation)
      .flatMap((opcode) => {
        const cases = pick(
          opcode,
          vectors
            .filter(({ op }) => op === opcode.code)
            .map(toCase)
            .filter(fits),
        );
        return [`\tDB ${cases.length},'${nameOf(opcode)}$'`, ...cases.map(caseSource)];
      }),
    "\tDB 0",
  ]);
  return `; Made by scripts/selfcheck-cases.ts from test/fixtures/cpu-steps.jsonl.gz. Do not edit.
;
; A group is a name, its instructions and a 0. An instruction is a number of cases, a name and the cases.
; A case is laid out as run.asm describes; the comment is its number among the opcode's vectors.

FIRST_BORROWED EQU ${intelNumber(FIRST_BORROWED, 4)}

groups:${groups.join("\n")}

\tDB 0
\tASSERT $ <= ${intelNumber(LAST_BORROWED, 4)}
`;
}
