import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assemble } from "../../../src/asm/assemble.ts";
import { com } from "../../support/cpm.ts";
import { MISTAKES, nameOf, runHobby, type Step } from "../../support/hobby-emulator.ts";
import {
  after,
  bit,
  logOf,
  medley,
  plain,
  registers,
  spoils,
  stub,
  textOf,
  titlesOf,
  withNextPc,
  x,
} from "../../support/log-lines.ts";
import { compared, recorded } from "../../support/logs.ts";

const timed = (step: Step) => `${plain(step)} CYC=${step.before.cycles}`;
const timedEach = (step: Step) => `${after(step)} CYC=${step.after.cycles - step.before.cycles}`;
const prints = [plain, after, timed, timedEach, withNextPc];

const busy = assemble(recorded("busy.asm")).bytes;

test.each([
  ["a CP/M program", { bytes: medley }, runHobby(medley, { stub }).steps],
  ["a game", { rom: busy }, runHobby(busy, { period: 700, steps: 200 }).steps],
])("a correct log of %s is not accused, wherever lines are missing", async (_, program, steps) => {
  const places = fc.integer({ min: 3, max: steps.length - 20 });
  await fc.assert(
    fc.asyncProperty(places, fc.constantFrom(1, 2, 3, 12), fc.constantFrom(...prints), async (at, count, print) => {
      const { verdict, reason } = await compared(textOf(steps.toSpliced(at, count), print), program);
      expect(verdict, reason).not.toBe("differs");
    }),
    { numRuns: Number(process.env.RUNS ?? 25), seed: Number(process.env.SEED ?? 14), endOnFailure: true },
  );
});

test.each([/^J/, /^CALL/, /^RET/, /^(PUSH|POP)/])("a log that has no line for %s is not accused", async (hidden) => {
  const steps = runHobby(medley, { stub }).steps.filter(({ opcode }) => !hidden.test(nameOf(opcode)));
  for (const print of prints) {
    const { verdict, reason } = await compared(textOf(steps, print), { bytes: medley });
    expect(verdict, reason).not.toBe("differs");
  }
});

test("where a gap and a wrong length look the same, both are named; the cycles tell them apart", async () => {
  const bytes = com("LXI H,900H ! INR B ! INR B ! INR A ! MOV M,A ! INR B ! INR B ! JMP 0");
  const hobby = { stub, mistakes: spoils("INR A", (cpu) => cpu.pc++) };
  expect(await compared(logOf(bytes, hobby), { bytes })).toMatchObject({
    verdict: "no verdict",
    reason: expect.stringMatching("leave out instructions before line 5, unless INR A at 0105H"),
  });
  expect(await titlesOf(logOf(bytes, hobby, timed), { bytes })).toEqual(["INR A moves PC on by 2, not 1"]);
});

test.each([plain, after])("a wrong length is not explained by a port that has no line: %#", async (print) => {
  const rom = com("MVI A,1 ! OUT 2 ! OUT 4 ! INR A ! OUT 4 ! INR C ! OUT 4 ! IN 3 ! NOP ! NOP ! NOP");
  const log = logOf(rom, { steps: 11, mistakes: spoils("INR C", (cpu) => cpu.pc++) }, print);
  expect(await titlesOf(log, { rom })).toEqual(["INR C moves PC on by 2, not 1"]);
});

test("a running count of cycles is not taken for each instruction's own, in a log that stops at once", async () => {
  const bytes = com("MVI A,1 ! CPI 2 ! NOP ! NOP ! JMP 0");
  expect((await compared(logOf(bytes, { stub, steps: 3 }, timed), { bytes })).verdict).toBe("no verdict");
});

test("a comparison ends, though a fault has put an endless loop in place of CP/M", async () => {
  const bytes = com("LXI SP,900H ! LXI H,5C3H ! SHLD 5 ! XRA A ! STA 7 ! CALL 5 ! INR A ! INR A ! JMP 0");
  const log = logOf(bytes, { stub, mistakes: spoils("CALL", (cpu) => cpu.write(5, stub)) });
  expect((await compared(log, { bytes })).compared).toBeGreaterThanOrEqual(5);
});

test.each([plain, after, timed])("lines that are left out get no instruction blamed: %#", async (print) => {
  const bytes = com("MVI B,9 ! NOP ! NOP ! NOP ! LXI H,900H ! INR A ! INX H ! DCR B ! JNZ $-3 ! NOP ! NOP ! JMP 0");
  const log = logOf(bytes, { stub }, print).replace(/PC=010[89ab].*\n/g, "");
  expect(await compared(log, { bytes })).toMatchObject({
    verdict: "no verdict",
    reason: expect.stringMatching("leave"),
  });
});

describe("what is no gap, and no misreading, is named", () => {
  const stuck = { applies: (name: string) => name === "PCHL", spoil: (cpu, { pc }) => (cpu.hl = cpu.pc = pc + 1) };
  const bytes = com("STC ! STC ! CMC ! CMC ! STC ! LXI H,110H ! PCHL ! DS 7 ! NOP ! NOP ! JMP 0");

  // biome-ignore format: a table
  test.each([
    ["PCHL", stuck, timed, []],
    ["PCHL", stuck, (step: Step) => timed(step).replace(" ", `/${x(step.opcode)} `), []],
    ["CMC", MISTAKES["CMC clears CY"], (step: Step) => `${plain(step)} CYC=${step.before.cycles * 500}`, ["cycles"]],
    ["CMC", MISTAKES["CMC clears CY"], ({ before: r }: Step) => `${registers(r)} Z=0 CY=${bit(r, 0) && (r.pc & 1 ? 1 : 255)}`, []],
  ])("%s: %#", async (name, mistake, print, ignore) => {
    const { faults } = await compared(logOf(bytes, { stub, mistakes: [mistake] }, print), { bytes }, { ignore });
    expect([...new Set(faults.flatMap(({ instructions }) => instructions))]).toEqual([name]);
  });
});

test.each([
  ["a few lines", "LXI D,1 ! INR B ! INR C ! INR H ! NOP", /PC=010[6-8].*\n/g],
  ["a loop that changes nothing", "MVI B,0 ! NOP ! DCR B ! JNZ $-1 ! NOP", /PC=010[67].*\n/g],
])("the cycles show a gap of %s", async (_, source, hidden) => {
  const bytes = com(`NOP ! NOP ! NOP ! ${source} ! NOP ! JMP 0`);
  const log = logOf(bytes, { stub }, timed).replace(hidden, "");
  expect(await compared(log, { bytes })).toMatchObject({
    verdict: "no verdict",
    reason: expect.stringMatching("leave"),
  });
});

test.each([plain, after])("a fault that first looks like a gap is named where it cannot be one: %#", async (print) => {
  const bytes = com("LXI H,900H ! INR B ! INR A ! MOV M,A ! INR B ! INR A ! INR C ! STC ! CMC ! CMC ! JMP 0");
  const mistakes = [...spoils("INR A", (cpu) => cpu.pc++), MISTAKES["CMC clears CY"]];
  const titles = await titlesOf(logOf(bytes, { stub, mistakes }, print), { bytes });
  expect(titles).toEqual(["INR A moves PC on by 2, not 1", expect.stringMatching(/^CMC/)]);
});

test.each([plain, after])("a line that is missing just before an interrupt is no wrong return: %#", async (print) => {
  const { bytes: rom } = assemble(
    "JMP 40H ! ORG 8 ! EI ! RET ! ORG 40H ! LXI SP,2400H ! EI ! STC ! STC ! STC ! JMP $-3",
  );
  const { steps } = runHobby(rom, { period: 100, vectors: [1], steps: 150 });
  const entry = steps.findLastIndex(({ before }, at) => before.pc === 8 && at < 140);
  const { verdict, reason } = await compared(textOf(steps.toSpliced(entry - 2, 2), print), { rom });
  expect([verdict, reason]).toEqual(["no verdict", expect.stringMatching("leave out")]);
});

test("a missing turn of a loop that changes only flags is no fault of the move that starts it", async () => {
  const bytes = com("LXI H,900H ! MVI M,4 ! MOV B,A ! DCR M ! JNZ $-2 ! JMP 0");
  const { steps } = runHobby(bytes, { stub });
  const { verdict, reason } = await compared(textOf(steps.toSpliced(6, 3), plain), { bytes });
  expect([verdict, reason]).toEqual(["no verdict", expect.stringMatching("leave out")]);
});
