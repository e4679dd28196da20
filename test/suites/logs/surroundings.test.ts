import { describe, expect, test } from "vitest";
import { assemble } from "../../../src/asm/assemble.ts";
import { com } from "../../support/cpm.ts";
import { type Hobby, runHobby, type Step } from "../../support/hobby-emulator.ts";
import {
  after,
  logOf,
  plain,
  spoils,
  stub,
  textOf,
  titlesOf,
  withNextPc,
  withOpcode,
} from "../../support/log-lines.ts";
import { compared } from "../../support/logs.ts";

describe("an emulator that serves CP/M at address 5, and prints no line there,", () => {
  const bytes = com(
    "LXI SP,900H ! CALL one ! CALL two ! INR A ! JMP 0\none: PUSH D ! MVI C,2 ! CALL 5 ! POP D ! RET\ntwo: CALL 5 ! RET",
  );
  const trapped = (hobby: Hobby, print) =>
    textOf(
      runHobby(bytes, { stub, ...hobby }).steps.filter(({ before }) => before.pc !== 5),
      print,
    );

  test.each([plain, after, withNextPc])("agrees, though RET follows the call: %#", async (print) => {
    expect(await compared(trapped({}, print), { bytes })).toMatchObject({ verdict: "agrees" });
  });

  test("agrees after a line for the state at reset", async () => {
    const reset = runHobby(bytes, { stub }).steps[0]!;
    const log = `${withNextPc({ ...reset, after: reset.before })}\n${trapped({}, withNextPc)}`;
    expect(await compared(log, { bytes })).toMatchObject({ verdict: "agrees" });
  });

  test("has a wrong SP found in the instruction after the call", async () => {
    const mistakes = spoils("POP D", (cpu, { sp }) => (cpu.sp = sp));
    expect(await titlesOf(trapped({ mistakes, steps: 9 }, after), { bytes })).toEqual([
      expect.stringMatching(/^POP D/),
    ]);
  });
});

test("CP/M's results may be there before the line at address 5", async () => {
  const bytes = com("LXI SP,900H ! MVI A,7 ! MVI C,2 ! CALL 5 ! INR B ! INR B ! JMP 0");
  const log = logOf(bytes, { stub, mistakes: spoils("CALL", (cpu) => (cpu.a = 0)) });
  expect(await compared(log, { bytes })).toMatchObject({ verdict: "agrees" });
});

test("a faulty RET at address 5 is not put down to the POP that it skips", async () => {
  const bytes = com("LXI SP,900H ! PUSH D ! MVI C,2 ! CALL 5 ! POP D ! INR B ! INR B ! JMP 0");
  const log = logOf(bytes, { stub, mistakes: spoils("RET", (cpu) => cpu.pc++) }, withNextPc);
  expect(await titlesOf(log, { bytes })).toEqual([expect.stringMatching(/^RET/)]);
});

test.each([plain, after, withOpcode])("our own OUT is not named where address 5 is empty: %#", async (print) => {
  const bytes = com("LXI SP,900H ! MVI C,2 ! CALL 5 ! JMP 0");
  expect(await compared(logOf(bytes, { stub: [0], steps: 257 }, print), { bytes })).toMatchObject({
    verdict: "no verdict",
    reason: expect.stringMatching("from address 5 through empty memory"),
  });
});

test.each([plain, after])("nothing is blamed for an OUT that has no line, and the wrong length: %#", async (print) => {
  const rom = com("INR B ! INR B ! INR B ! INR B ! OUT 4 ! INR C ! INR C ! INR C");
  const log = logOf(rom, { hidesPorts: true, mistakes: spoils("OUT", (cpu) => cpu.pc--), steps: 9 }, print);
  expect(await compared(log, { rom })).toMatchObject({
    verdict: "no verdict",
    reason: expect.stringMatching("an IN or OUT with no line"),
  });
});

test.each([plain, after])("a line that is repeated for ever does not choose the reading: %#", async (print) => {
  const bytes = com("NOP ! LXI SP,2400H ! MVI B,0 ! MVI A,1 ! JMP 0");
  const log = logOf(bytes, { stub, mistakes: spoils("MVI B", (cpu, { pc }) => (cpu.pc = pc)), steps: 300 }, print);
  expect(await titlesOf(log, { bytes })).toEqual([expect.stringMatching(/^MVI B/)]);
});

test("the example of a wrong store shows what was loaded", async () => {
  const bytes = com("LXI D,800H ! LXI H,800H ! MVI A,3 ! STAX D ! LDAX D ! MVI M,1 ! LDAX D ! JMP 0");
  const log = logOf(bytes, { stub, mistakes: spoils("STAX D", (cpu) => cpu.write(cpu.de, [7])) });
  expect((await compared(log, { bytes })).faults[0].details).toEqual(
    expect.arrayContaining(["Expected: A=03", "Got:      A=07"]),
  );
});

test.each([after, withNextPc])("the first instruction is checked in a log that prints after it: %#", async (print) => {
  const bytes = com("LXI SP,900H ! INR B ! INR B ! INR B ! INR B ! JMP 0");
  const log = logOf(bytes, { stub, mistakes: spoils("LXI SP", (cpu) => (cpu.sp = 9)) }, print);
  expect(await titlesOf(log, { bytes })).toEqual([expect.stringMatching(/^LXI SP/)]);
});

test("the state at reset may come before a log that prints after each instruction", async () => {
  const bytes = com("LXI SP,900H ! INR B ! INR B ! INR B ! INR B ! JMP 0");
  const { steps } = runHobby(bytes, { stub });
  const log = textOf(steps.slice(0, 1), plain) + textOf(steps, after);
  expect(await compared(log, { bytes })).toMatchObject({ verdict: "agrees" });
  const unloaded = textOf(steps.slice(0, 1), (step) => plain({ ...step, before: { ...step.before, pc: 0 } }));
  expect(await compared(unloaded + log, { bytes })).toMatchObject({ verdict: "agrees" });
});

test("the state at reset may come before a log that prints PC after the fetch", async () => {
  const { bytes: rom } = assemble("NOP ! NOP ! JMP go ! DS 9\ngo: LXI SP,2400H\nloop: INR B ! JMP loop");
  const { steps } = runHobby(rom, { steps: 40 });
  const fetched = (step: Step) => plain({ ...step, before: { ...step.before, pc: step.before.pc + 1 } });
  const log = textOf(steps.slice(0, 1), plain) + textOf(steps, fetched);
  expect(await compared(log, { rom })).toMatchObject({ verdict: "agrees" });
});

test.each([
  ["LXI SP,900H ! MVI A,1", 1, after],
  ["NOP ! NOP ! NOP", 3, plain],
])("a log that lacks %s after the state at reset is not accused", async (opening, count, print) => {
  const bytes = com(`${opening} ! LXI H,5 ! INR B ! INR B ! INR B ! INR B ! JMP 0`);
  const { steps } = runHobby(bytes, { stub });
  const log = textOf(steps.slice(0, 1), plain) + textOf(steps.slice(count), print);
  expect(await compared(log, { bytes })).toMatchObject({ verdict: "no verdict" });
});

test("the state at reset is not held against a program that jumps to itself", async () => {
  const bytes = com("JMP 100H");
  const { steps } = runHobby(bytes, { stub, steps: 9 });
  const log = textOf([steps[0]!, ...steps], (step) => `${plain(step)} CYC=${step.before.cycles}`);
  expect(await compared(log, { bytes }, { partial: true })).toMatchObject({ verdict: "no verdict" });
});

test("the start of a late log is found without what is ignored", async () => {
  const bytes = com("LXI SP,900H ! MVI A,15 ! INR A ! INX B ! INX B ! INX B ! INX B ! INX B ! JMP 0");
  const { steps } = runHobby(bytes, { stub, mistakes: spoils("INR A", (cpu) => (cpu.f &= ~0x10)) });
  const log = textOf(steps.slice(3), plain);
  expect(await compared(log, { bytes }, { ignore: ["ac"] })).toMatchObject({ verdict: "agrees" });
});

describe("the tail of a crashed emulator's log gives no verdict", () => {
  const tailOf = (bytes: Uint8Array, hobby: Hobby) => textOf(runHobby(bytes, hobby).steps.slice(-100), plain);
  const strays = spoils("JMP", (cpu) => (cpu.pc = 0xd000));
  const { bytes: rom } = assemble("LXI SP,2400H ! CALL one ! JMP 0\none: RET");

  test("if it slides through empty memory", async () => {
    const bytes = com("LXI SP,900H ! JMP 0");
    const log = tailOf(bytes, { stub, mistakes: strays, steps: 200 });
    expect(await compared(log, { bytes }, { partial: true })).toMatchObject({ verdict: "no verdict" });
    expect(await compared(tailOf(rom, { mistakes: strays, steps: 200 }), { rom })).toMatchObject({
      verdict: "no verdict",
    });
  });

  test("if it takes no more interrupts", async () => {
    const log = tailOf(rom, { mistakes: spoils("RET", (cpu, { pc }) => (cpu.pc = pc)), steps: 200 });
    expect(await compared(log, { rom })).toMatchObject({ verdict: "no verdict" });
  });
});

test("a log that starts late is not accused at a jump to the BIOS that the program has looked up", async () => {
  const bytes = com(
    "LXI SP,800H ! LHLD 1 ! MVI L,12 ! SHLD to+1 ! LXI H,0 ! INR B ! INR B ! INR B ! CALL to\nto: JMP 0",
  );
  const mistakes = spoils("LHLD", (cpu) => (cpu.h = 0xf2));
  const log = textOf(runHobby(bytes, { stub, mistakes, steps: 14 }).steps.slice(5), plain);
  expect(await compared(log, { bytes })).toMatchObject({ verdict: "no verdict" });
});

test("code that was copied before a log starts is not taken as known", async () => {
  const copy = "LXI H,3F37H ! SHLD 900H ! LXI H,0C93FH ! SHLD 902H";
  const bytes = com(`LXI SP,800H ! ${copy} ! INR B ! INR B ! INR B ! CALL 900H ! INR B ! JMP 0`);
  const { steps } = runHobby(bytes, { stub, mistakes: spoils("CMC", (cpu) => (cpu.f &= ~1)) });
  expect(await compared(textOf(steps.slice(5), plain), { bytes })).toMatchObject({ verdict: "no verdict" });
  expect(await titlesOf(textOf(steps, plain), { bytes })).toEqual([expect.stringMatching(/^CMC/)]);
});

test("a log that starts late is not accused in code that the program has changed", async () => {
  const step = "LDA slot ! XRI 8 ! STA slot ! XRA A ! MOV B,A ! MOV C,A ! NOP ! NOP ! NOP\nslot: INR B";
  const bytes = com(`LXI SP,800H\nloop: ${step} ! JMP loop`);
  // The second turn has the first one's registers, but INR B where that has INR C.
  const log = textOf(runHobby(bytes, { stub, steps: 60 }).steps.slice(18), plain);
  expect(await compared(log, { bytes }, { partial: true })).toMatchObject({ verdict: "no verdict" });
});

test("a wrong load of the program's own data does not pass, in a log that starts late", async () => {
  const bytes = com("LXI H,data ! INR B ! INR B ! INR B ! MOV A,M ! INR B ! INR B ! INR B ! JMP 0\ndata: DB 6");
  const log = textOf(runHobby(bytes, { stub, mistakes: spoils("MOV A,M", (cpu) => cpu.a++) }).steps.slice(2), plain);
  expect(await compared(log, { bytes })).toMatchObject({ verdict: "no verdict" });
});

test("nothing is blamed once the stack has run over CP/M's jumps", async () => {
  const bytes = com("LXI B,1 ! LHLD 6 ! SPHL ! INR D ! MOV B,C ! PUSH B ! CALL 5 ! INR D ! JMP 0");
  const mistakes = spoils("LHLD", (cpu) => (cpu.hl = 6));
  expect(await compared(logOf(bytes, { stub, mistakes, steps: 12 }), { bytes })).toMatchObject({
    verdict: "no verdict",
    reason: expect.stringMatching("Stopped at line 7"),
  });
});

test("a POP of unknown bytes must still move SP rightly", async () => {
  const bytes = com("LXI SP,900H ! POP D ! INR B ! INR B ! INR B ! JMP 0");
  const log = logOf(bytes, { stub, mistakes: spoils("POP D", (cpu) => (cpu.sp = 0x209)) });
  expect(await titlesOf(log, { bytes })).toEqual([expect.stringMatching(/^POP D/)]);
});

test("a log that starts late is not accused in a BIOS of its own at a fixed address", async () => {
  const bytes = com("LXI SP,800H ! INR B ! INR B ! INR B ! INR B ! INR B ! CALL 0F000H ! INR B ! JMP 0");
  const log = textOf(runHobby(bytes, { stub }).steps.slice(3), plain);
  expect(await compared(log, { bytes })).toMatchObject({ verdict: "no verdict" });
});

test("where every PUSH meets only its own POP, both are named", async () => {
  const bytes = com("LXI SP,900H ! LXI B,102H ! LXI D,304H ! PUSH B ! POP B ! PUSH D ! POP D ! JMP 0");
  const swapped = (cpu) => cpu.write(cpu.sp, [cpu.peek(cpu.sp + 1), cpu.peek(cpu.sp)]);
  const log = logOf(bytes, { stub, mistakes: [...spoils("PUSH B", swapped), ...spoils("PUSH D", swapped)] });
  expect(await titlesOf(log, { bytes })).toEqual([expect.stringMatching(/^POP.*unless PUSH/)]);
});

test("nothing is blamed in memory that the program never filled", async () => {
  const rom = com("LXI SP,2400H ! INR B ! INR B ! INR B ! INR B ! JMP 0010H");
  const mistakes = spoils("JMP", (cpu) => {
    cpu.write(0x1000, com("LXI B,1234H"));
    cpu.pc = 0x1000;
  });
  expect(await titlesOf(logOf(rom, { mistakes, steps: 9 }), { rom })).toEqual([expect.stringMatching(/^JMP/)]);
});

describe("a faulty interrupt gets no instruction blamed", () => {
  const { bytes: rom } = assemble(`JMP go ! ORG 8 ! PUSH PSW ! POP PSW ! EI ! RET
    go: LXI SP,2400H ! EI\nloop: INR B ! JMP loop`);
  const { steps } = runHobby(rom, { period: 200, vectors: [1], steps: 40 });
  const entry = steps.findIndex(({ before }) => before.pc === 8);
  const changed = (change: (state: Step["before"]) => object, print) => {
    const inside = steps.slice(entry, entry + 2).map(({ before, after, opcode }) => ({
      opcode,
      before: { ...before, ...change(before) },
      after: { ...after, ...change(after) },
    }));
    return textOf([...steps.slice(0, entry), ...inside], print);
  };

  test.each([plain, after, withNextPc])("if it pushes nothing: %#", async (print) => {
    const log = changed(({ sp }) => ({ sp: sp + 2 }), print);
    expect(await titlesOf(log, { rom })).toEqual([expect.stringMatching(/^An interrupt is taken wrongly/)]);
  });

  test.each([after, withNextPc])("nor alone, if the PUSH that shares its line may be at fault: %#", async (print) => {
    const mistakes = spoils("PUSH PSW", (cpu, { sp }) => (cpu.sp = sp));
    const log = logOf(rom, { period: 200, vectors: [1], steps: entry + 1, mistakes }, print);
    expect(await titlesOf(log, { rom })).toEqual(["An interrupt is taken wrongly, unless PUSH PSW is at fault"]);
  });

  test.each([plain, after])("if it goes to the wrong address: %#", async (print) => {
    const { verdict, reason } = await compared(
      changed(({ pc }) => ({ pc: pc + 0xc7 }), print),
      { rom },
    );
    expect([verdict, reason]).toEqual(["no verdict", expect.stringMatching("an interrupt goes wrong")]);
  });
});
