/** Other people's emulators: our CPU, which the vectors vouch for, with their surroundings, mistakes and ways to print. */
import fc from "fast-check";
import { OPCODES } from "../../src/cpu/opcodes.ts";
import { Cpu } from "../../src/engine/cpu.ts";

type Registers = Cpu["state"];

export interface Mistake {
  readonly applies: (text: string) => boolean;
  /** Spoils what the instruction has just done. */
  spoil(cpu: Cpu, before: Registers): unknown;
}

export interface Hobby {
  /** What lies at address 5. Without it, the machine is a board. */
  readonly stub?: readonly number[];
  readonly steps?: number;
  readonly period?: number;
  readonly vectors?: readonly number[];
  /** Whether an interrupt has a line of its own. */
  readonly ownLine?: boolean;
  /** Whether an interrupt waits while they are disabled, and then comes straight after EI. */
  readonly isEager?: boolean;
  readonly hidesPorts?: boolean;
  readonly shift?: (data: number, amount: number) => number;
  readonly mistakes?: readonly Mistake[];
}

export interface Step {
  readonly opcode: number;
  readonly before: Registers;
  readonly after: Registers;
}

export const nameOf = (opcode: number) => `${OPCODES[opcode].mnemonic} ${OPCODES[opcode].operands}`.trim();

/** Its steps, and the opcodes in which a mistake changed something. */
export function runHobby(bytes: Uint8Array, hobby: Hobby): { steps: Step[]; spoilt: number[] } {
  const { stub, period = Number.POSITIVE_INFINITY, vectors = [1, 2], mistakes = [] } = hobby;
  const { shift = (data, amount) => data >> (8 - amount) } = hobby;
  let [data, amount, interrupts] = [0, 0, 0];
  const cpu = new Cpu({
    engine: "interpreter",
    input: (port) => (port === 3 ? shift(data, amount) : 8),
    output(port, value) {
      if (port === 2) amount = value & 7;
      if (port === 4) data = (value << 8) | (data >> 8);
    },
  });
  cpu.pc = stub ? 0x100 : 0;
  cpu.write(cpu.pc, bytes);
  if (stub) cpu.write(5, stub);
  // A BDOS for the stub that jumps: LXI H,1234H ! XRA A ! RET
  cpu.write(0xf000, [0x21, 0x34, 0x12, 0xaf, 0xc9]);

  const steps: Step[] = [];
  const spoilt = new Set<number>();
  while (steps.length < (hobby.steps ?? 5000) && !(stub && cpu.pc === 0)) {
    if (cpu.halted) cpu.runUntil((interrupts + 1) * period);
    const isDue = cpu.cycles >= (interrupts + 1) * period && (cpu.inte || !hobby.isEager);
    if (isDue && hobby.isEager) cpu.state = { ...cpu.state, afterEi: false };
    if (isDue) cpu.interrupt(vectors[interrupts++ % vectors.length]);
    const [before, opcode, isInterrupt] = [cpu.state, cpu.peek(cpu.pc), cpu.interrupting];
    cpu.step();
    for (const mistake of isInterrupt ? [] : mistakes.filter(({ applies }) => applies(nameOf(opcode)))) {
      const seen = () => JSON.stringify([cpu.state, [cpu.hl, cpu.de, cpu.sp].map((at) => cpu.peek(at))]);
      const right = seen();
      mistake.spoil(cpu, before);
      if (seen() !== right && before.pc < 0xf000) spoilt.add(opcode);
    }
    const isHidden = isInterrupt ? !hobby.ownLine : hobby.hidesPorts && /^(IN|OUT)$/.test(nameOf(opcode));
    if (!isHidden) steps.push({ opcode, before, after: cpu.state });
  }
  return { steps, spoilt: [...spoilt].sort((a, b) => a - b) };
}

const mistake = (pattern: RegExp, spoil: Mistake["spoil"]): Mistake => ({
  applies: (text) => pattern.test(text),
  spoil,
});

// biome-ignore format: a table
export const MISTAKES = {
  "AC is never set": mistake(/^(AD[DCI]|ACI|S[UB][BI]|AN[AI]|INR|DCR|CMP|CPI|DAA)/, (cpu) => (cpu.f &= ~0x10)),
  "INR changes CY": mistake(/^INR [^M]/, (cpu) => (cpu.f &= ~1)),
  "XRA inverts P": mistake(/^XR[AI]/, (cpu) => (cpu.f ^= 4)),
  "CMC clears CY": mistake(/^CMC/, (cpu) => (cpu.f &= ~1)),
  "RAL inverts the carry": mistake(/^RAL/, (cpu) => (cpu.a ^= 1)),
  "DAD adds one more": mistake(/^DAD D/, (cpu) => cpu.hl++),
  "XTHL takes 4 cycles": mistake(/^XTHL/, (cpu) => (cpu.state = { ...cpu.state, cycles: cpu.cycles - 14 })),
  "JPE never jumps": mistake(/^JPE/, (cpu, { pc }) => (cpu.pc = pc + 3)),
  "STAX D stores a wrong byte": mistake(/^STAX D/, (cpu) => cpu.write(cpu.de, [cpu.a ^ 0x20])),
  "LDAX B loads a wrong byte": mistake(/^LDAX B/, (cpu) => (cpu.a ^= 0x01)),
  "PUSH PSW clears bit 1": mistake(/^PUSH PSW/, (cpu) => cpu.write(cpu.sp, [cpu.f & ~2])),
};

export const layouts = fc.record({
  radix: fc.constantFrom("hex", "HEX", "0x", "$", "suffix", "decimal", "signed", "hex PC", "octal"),
  padding: fc.constantFrom("0", " ", ""),
  gap: fc.constantFrom(": ", "=", ":", " = ", " ", '":'),
  separator: fc.constantFrom(" ", ", ", " | ", "\t", "; ", "\n"),
  prefix: fc.constantFrom(
    "",
    "count",
    "[2024-05-01 12:00:01.123] DEBUG cpu.c:120 ",
    "TRACE i8080::cpu > ",
    "D 12:00:01 ",
  ),
  pairs: fc.boolean(),
  lower: fc.boolean(),
  flags: fc.constantFrom("byte", "binary", "bits", "booleans", "letters", "digits", "legend"),
  cycles: fc.constantFrom("none", "total", "grouped", "each"),
  extra: fc.constantFrom("", "opcode", "mnemonic", "memory"),
  after: fc.boolean(),
  /** How far PC has moved on: not at all; or past the opcode before it runs, and to the next instruction after. */
  pc: fc.constantFrom("own", "own", "other"),
  order: fc.nat(),
});
export type Layout = typeof layouts extends fc.Arbitrary<infer Value> ? Value : never;

export function printed(steps: readonly Step[], layout: Layout): string {
  const { radix, padding, gap, separator, prefix, extra } = layout;
  const number = (name: string, value: number) => {
    const bits = name.length === 2 && name !== "OP" ? 16 : 8;
    const digits = (base: number) => value.toString(base).padStart((2 ** bits - 1).toString(base).length, padding);
    if (radix === "decimal" || (radix === "hex PC" && name !== "PC")) return digits(10);
    if (radix === "signed") return String((value << (32 - bits)) >> (32 - bits));
    if (radix === "0x" || radix === "$") return radix + digits(16).trim();
    return { HEX: digits(16).toUpperCase(), suffix: `${digits(16)}h`, octal: digits(8) }[radix as string] ?? digits(16);
  };
  const lines = steps.map(({ opcode, before, after }, index) => {
    const state = layout.after ? after : before;
    const { a, b, c, d, e, h, l, f, sp } = state;
    const registers = layout.pairs
      ? { BC: b * 256 + c, DE: d * 256 + e, HL: h * 256 + l }
      : { B: b, C: c, D: d, E: e, H: h, L: l };
    const values = {
      PC: layout.pc === "own" ? before.pc : layout.after ? after.pc : before.pc + 1,
      SP: sp,
      A: a,
      ...registers,
      ...(extra === "opcode" && { OP: opcode }),
    };
    const fields = Object.entries(values).map(([name, value]) => [name, number(name, value)]);
    const bits = [7, 6, 4, 2, 0].map((bit) => (f >> bit) & 1);
    const named = (text: (bit: number) => unknown) =>
      ["S", "Z", "AC", "P", "CY"].map((name, at) => [name, text(bits[at])]);
    const flags = {
      byte: [["F", number("F", f)]],
      binary: [["FLAGS", f.toString(2).padStart(8, "0")]],
      bits: named(String),
      booleans: named(Boolean),
      letters: [["FLAGS", bits.map((bit, at) => (bit ? "SZAPC"[at] : ".")).join("")]],
      digits: [["F", [1, 0, 3, 4, 2].map((at) => bits[at]).join("")]],
      legend: [["FLAGS (S,Z,AC,P,CY)", bits.join("")]],
    }[layout.flags];
    const cycles = {
      total: state.cycles,
      grouped: state.cycles.toLocaleString("en"),
      each: after.cycles - before.cycles,
    };
    const all = [...fields, ...flags, ...(layout.cycles === "none" ? [] : [["CYC", cycles[layout.cycles]]])];
    const turn = layout.order % all.length;
    const texts = [...all.slice(turn), ...all.slice(0, turn)].map(
      ([name, value]) =>
        `${gap[0] === '"' ? '"' : ""}${layout.lower ? String(name).toLowerCase() : name}${gap}${value}`,
    );
    const more =
      { mnemonic: `\nInstruction: ${nameOf(opcode)}`, memory: "\nSP: 00 1F 00 00 C9 00 00 00" }[extra as string] ?? "";
    return `${prefix === "count" ? `${index} ` : prefix}${texts.join(separator)}${more}\n`;
  });
  return lines.join("");
}
