import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assemble } from "../../../src/asm/assemble.ts";
import { OPCODES } from "../../../src/cpu/opcodes.ts";
import { com } from "../../support/cpm.ts";
import { MISTAKES, runHobby, type Step } from "../../support/hobby-emulator.ts";
import { logOf, medley, plain, spoils, stub, textOf, titlesOf, withOpcode, x } from "../../support/log-lines.ts";
import { compared } from "../../support/logs.ts";

const timed = (step: Step) => `${plain(step)} CYC=${step.before.cycles}`;
const idle = (count: number) => "INX D ! ".repeat(count);

describe("a log with no PC", () => {
  const noPc = (print: typeof plain) => (step: Step) => print(step).replace(/PC=\w+ /, "");
  const checks = com(`MVI A,1 ! CPI 2 ! JZ 0 ! CPI 1 ! JNZ 0 ! CALL sub ! JMP 0\nsub: ${idle(4)} RET`);

  test.each([
    ["a long program", medley],
    ["one that checks its own path", checks],
  ])("of %s is not accused, wherever it starts and whichever lines it doubles", async (_, bytes) => {
    const { steps } = runHobby(bytes, { stub });
    const places = fc.oneof(fc.constant(0), fc.nat(steps.length - 4));
    const prints = fc.constantFrom(plain, timed, withOpcode);
    await fc.assert(
      fc.asyncProperty(places, places, fc.nat(2), prints, async (start, at, copies, print) => {
        const lines = steps.toSpliced(at, 0, ...Array(copies).fill(steps[at])).slice(start);
        const { verdict, reason } = await compared(textOf(lines, noPc(print)), { bytes });
        expect(verdict, reason).not.toBe("differs");
      }),
      { numRuns: 30, seed: 14, endOnFailure: true },
    );
  });

  test("is not accused if lines for the reset stand in place of its first steps", async () => {
    const bytes = com(`LXI SP,900H ! LXI D,5 ! LXI B,7 ! LXI H,9 ! ${idle(20)} JMP 0`);
    const { steps } = runHobby(bytes, { stub });
    const log = textOf(steps.with(1, steps[0]), noPc(plain));
    expect(await compared(log, { bytes })).toMatchObject({ verdict: "no verdict" });
  });

  test("agrees if its cycles show which lines are doubled", async () => {
    const steps = runHobby(checks, { stub }).steps.flatMap((step) => [step, step]);
    expect(await compared(textOf(steps, noPc(timed)), { bytes: checks })).toMatchObject({ verdict: "agrees" });
  });

  test("has every fault named, if it goes on in step", async () => {
    const bytes = com(`${idle(3)} STC ! CMC ! CMC ! ${idle(14)} MVI B,5 ! ${idle(14)} JMP 0`);
    const mistakes = [MISTAKES["CMC clears CY"], ...spoils("MVI B", (cpu) => cpu.b++)];
    expect(await titlesOf(logOf(bytes, { stub, mistakes }, noPc(plain)), { bytes })).toEqual([
      expect.stringMatching(/^CMC/),
      expect.stringMatching(/^MVI B.*unless the step before it/),
    ]);
  });

  test("does not agree for having passed a jump that is ignored", async () => {
    const bytes = com(`XRA A ! JNZ 0 ! ${idle(14)} MVI B,5 ! ${idle(14)} JMP 0`);
    const log = logOf(bytes, { stub, mistakes: spoils("MVI B", (cpu) => cpu.b++) }, noPc(plain));
    expect((await compared(log, { bytes }, { ignore: ["JNZ"] })).faults).toMatchObject([{ instructions: ["MVI B"] }]);
  });

  test("has no instruction blamed for a wrong jump before it", async () => {
    const bytes = com(
      `ADI 80H ! INR A ! XRA A ! JZ on ! MVI B,1 ! ${idle(14)} JMP 0\non: MVI B,2 ! INR C ! ${idle(14)} JMP 0`,
    );
    const mistakes = spoils("JZ", (cpu, { pc }) => (cpu.pc = pc + 3));
    expect(await compared(logOf(bytes, { stub, mistakes }, noPc(plain)), { bytes })).toMatchObject({
      verdict: "no verdict",
      reason: expect.stringContaining("without PC"),
    });
  });
});

describe("with PC past the operands", () => {
  const past = (print: typeof plain) => (step: Step) =>
    print({ ...step, before: { ...step.before, pc: step.before.pc + OPCODES[step.opcode].size } });

  test("a late log is not accused, where an operand may pass for an opcode or an opcode for an operand", async () => {
    const { bytes: rom } = assemble(`JMP go ! ORG 8 ! INX D ! EI ! RET
      go: LXI SP,2400H ! EI
      loop: LXI H,0A20H ! LDA 3C00H ! MVI C,21H ! INR A ! INR B ! MVI C,3EH ! INR B ! JMP loop`);
    const { steps } = runHobby(rom, { period: 300, vectors: [1], steps: 260 });
    for (let start = 100; start < 110; start++) {
      const { verdict, reason } = await compared(textOf(steps.slice(start), past(plain)), { rom });
      expect(verdict, `${start}: ${reason}`).not.toBe("differs");
    }
  });

  test.each([timed, withOpcode])("an operand that is run as a NOP is no repeated line: %#", async (print) => {
    const bytes = com(`${idle(4)} MVI B,0 ! ${idle(4)} JMP 0`);
    const log = logOf(bytes, { stub, mistakes: spoils("MVI B", (cpu) => cpu.pc--) }, past(print));
    expect((await compared(log, { bytes })).verdict).not.toBe("agrees");
  });
});

test("an emulator that prints no line for NOP is not accused", async () => {
  const bytes = com(`${idle(4)} MVI B,1 ! NOP ! NOP ! ${idle(4)} JMP 0`);
  const steps = runHobby(bytes, { stub }).steps.filter(({ opcode }) => opcode !== 0);
  expect(await compared(textOf(steps, plain), { bytes })).toMatchObject({
    verdict: "no verdict",
    reason: expect.stringContaining(`unless MVI B,01H at ${x(0x104, 4)}H`),
  });
});
