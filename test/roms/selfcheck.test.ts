import { expect, test } from "vitest";
import { selfcheckCases } from "../../scripts/selfcheck-cases.ts";
import { CpmMachine } from "../../src/cpm/machine.ts";
import { systemFor } from "../../src/cpm/systems.ts";
import { OPCODES } from "../../src/cpu/opcodes.ts";
import type { CpuState } from "../../src/cpu/registers.ts";
import type { Cpu } from "../../src/engine/cpu.ts";
import { selfcheckProgram } from "../../src/suites/selfcheck.ts";
import { referenceVectors, reportOf } from "../support/cpm.ts";

const program = await selfcheckProgram();

/** Where the program's own code ends, and the instructions under test begin. */
const FIRST_BORROWED = 0x800;

/** Runs the self-check on a CPU that `fault` meddles with after each instruction. */
function outputWith(fault: (cpu: Cpu, code: number, before: CpuState) => void): string {
  let output = "";
  const machine = new CpmMachine(program, { print: (byte) => (output += String.fromCharCode(byte)) });
  const { cpu } = machine;
  while (machine.status === "running" && cpu.cycles < 20_000_000) {
    const before = cpu.state;
    const code = cpu.peek(cpu.pc);
    machine.runUntil(cpu.cycles + 1);
    fault(cpu, code, before);
  }
  return output;
}

test("the table of cases is the one that the vectors give", async () => {
  await expect(selfcheckCases(referenceVectors())).toMatchFileSnapshot("../../roms/selfcheck/cases.asm");
});

test("it runs in the harness, so that its trace compares with other emulators'", () => {
  expect(systemFor(program)).toBe("harness");
});

test.for(["recompiler", "interpreter"] as const)("the %s passes", async (engine) => {
  const report = await reportOf("selfcheck.com", program, { engine });
  expect(report.verdict).toBe("pass");
  expect(report.groups.map(({ name }) => name)).toEqual(expect.arrayContaining(["DAA", "Jcc", "XTHL"]));
});

test("it tries every documented opcode but HLT, each condition both ways, and ends with RST 0", () => {
  const tried = new Set<string>();
  let lastButOne = 0;
  outputWith((cpu, code, { pc }) => {
    if (pc >= FIRST_BORROWED) tried.add(`${code} ${cpu.pc === pc + OPCODES[code]!.size}`);
    if (pc !== 0) lastButOne = code;
  });
  const missing = OPCODES.filter(({ code, documented, condition }) => {
    const ways = [true, false].filter((way) => tried.has(`${code} ${way}`)).length;
    return documented && ways < (condition ? 2 : 1);
  });
  expect(missing.map(({ code }) => code)).toEqual([0x76, 0xc7]);
  expect(lastButOne).toBe(0xc7);
});

const [AC, P, CY] = [0x10, 0x04, 0x01];
const setFlag = (cpu: Cpu, mask: number, on: boolean) => (cpu.f = on ? cpu.f | mask : cpu.f & ~mask);

/** Mistakes that emulators really make. Each applies everywhere, so the program's own code suffers it too. */
const FAULTS: [mnemonic: string, fault: (cpu: Cpu, before: CpuState) => unknown, says: RegExp][] = [
  ["ANA", (cpu) => setFlag(cpu, AC, false), /ANA B: flag AC expected 1, got 0\. Before: A=/],
  ["SUB", (cpu) => (cpu.f ^= AC), /SUB B: flag AC expected/],
  ["CMP", (cpu) => (cpu.f ^= AC), /CMP B: flag AC expected/],
  ["DCR", (cpu) => setFlag(cpu, CY, false), /DCR B: flag CY expected 1, got 0/],
  ["XRA", (cpu) => (cpu.f ^= P), /XRA B: flag P expected/],
  ["DAA", (cpu, { a }) => setFlag(cpu, CY, a > 0x99), /DAA: flag CY expected 1, got 0/],
  ["DAD", (cpu) => setFlag(cpu, CY, false), /DAD B: flag CY expected 1, got 0/],
  ["RAR", (cpu, { a }) => (cpu.a = (a >> 1) | (a << 7)), /RAR: A expected/],
  [
    "INX",
    (cpu, { pc, b }) => cpu.peek(pc) === 0x03 && pc > FIRST_BORROWED && Object.assign(cpu, { b }),
    /INX B: B exp/,
  ],
  // Adding the borrow to the operand first loses the carry out of 0FFH.
  [
    "SBI",
    (cpu, { pc, a, f }) => setFlag(cpu, CY, a < ((cpu.peek(pc + 1) + (f & CY)) & 0xff)),
    /SBI: flag CY expected 1/,
  ],
  ["JPE", (cpu, { pc }) => (cpu.pc = pc + 3), /JPE: PC expected/],
  ["RM", (cpu, { pc, sp }) => Object.assign(cpu, { pc: pc + 1, sp }), /RM: SP expected \w+, got \w+; PC expected/],
  ["XTHL", (cpu) => cpu.write(cpu.sp, [cpu.l]), /XTHL: memory at \w{4} expected/],
  ["RST", (cpu, { pc }) => cpu.write(cpu.sp, [pc & 0xff]), /RST 1: memory at/],
];

test.for(FAULTS)("it names a fault in %s, and no other instruction", ([mnemonic, fault, says]) => {
  const output = outputWith((cpu, code, before) => OPCODES[code]!.mnemonic === mnemonic && fault(cpu, before));
  expect(output.split("\n").filter((line) => line.includes("ERROR"))).toEqual([expect.stringMatching(says)]);
  expect(output).toMatch(/differs from the 8080\r\n$/);
});

test("a CPU that finds everything equal does not pass", () => {
  const output = outputWith((cpu, code) => OPCODES[code]!.operation === "CMP" && setFlag(cpu, 0x40, true));
  expect(output).toMatch(/ERROR CMP B.*flag Z/);
  expect(output).not.toContain("OK");
});
