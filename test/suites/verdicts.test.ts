import fc from "fast-check";
import { expect, test } from "vitest";
import { Problem } from "../../src/base/problem.ts";
import { overall } from "../../src/suites/report.ts";
import { openRun } from "../../src/suites/run.ts";
import { com, printing, reportOf } from "../support/cpm.ts";

const GOOD = "dad <b,d,h,sp>.....  PASS! crc is:14474ba6\n\r";
const BAD = "aluop nn.....  ERROR **** crc expected:9e922f9e found:00000001\n\r";

test.for([
  ["\f\r\n CPU IS OPERATIONAL", "pass"],
  ["8080 Preliminary tests complete", "pass"],
  ["0 errors\r\nAll tests passed.\r\n", "pass"],
  [`${GOOD}Tests complete`, "pass"],
  [" CPU HAS FAILED!    ERROR EXIT=0523", "fail"],
  ["CPU FAILED: \r\nERROR COUNT 0001H\r\nCPU TESTS OK", "fail"],
  ["3 ERRORS", "fail"],
  ["add: OK, but 2 errors\nPASS", "fail"],
  [`${GOOD}${BAD}Tests complete`, "fail"],
  ["", "no verdict"],
  ["Hello", "no verdict"],
  ["OK", "no verdict"],
  ["Tests complete", "no verdict"],
  ["Checking whether the CPU IS OPERATIONAL", "no verdict"],
  [GOOD, "no verdict"],
])("printing %j and exiting is: %s", async ([text, verdict]) => {
  const report = await reportOf("t.com", printing(text!));
  expect([report.verdict, overall(report.groups)]).toEqual([verdict, verdict]);
});

test("words of success in the file count for nothing until they are printed", async () => {
  const report = await reportOf("TST8080.COM", com("JMP 0 ! DB 'CPU IS OPERATIONAL$'"));
  expect(report).toMatchObject({ verdict: "no verdict", reason: expect.stringContaining("silence") });
});

test.for([
  ["HLT", /halted at 0108H/],
  ["JMP $", /loops for ever near 0108H/],
  ["LXI D,text ! CALL 5 ! JMP $-6", /prints without end/],
  ["MVI C,1 ! CALL 5", /waits for the keyboard/],
  ["MVI C,15 ! CALL 5 ! HLT", /BDOS function 15 \(open a file\), called from 010AH/],
  [
    "LXI H,400H ! INR M ! DB 10H ! JNZ $-2 ! INX H ! INR M ! JZ $-2 ! JMP 108H",
    /Z80 program: at 010CH it ran opcode 10H/,
  ],
] as const)(
  "a program that claims a pass and goes on to %s has no verdict, with the cause",
  async ([ending, cause]) => {
    const report = await reportOf("t.com", printing("CPU IS OPERATIONAL\n", ending));
    expect(report).toMatchObject({ verdict: "no verdict", reason: expect.stringMatching(cause) });
    expect(report.cycles).toBeLessThan(50_000_000);
  },
);

test("the cycle limit stops a program within one instruction", async () => {
  const report = await reportOf("t.com", com("INX H ! JMP 100H"), { maxCycles: 1500 });
  expect(report).toMatchObject({ verdict: "no verdict", cycles: 1500, instructions: 200 });
  expect(report.reason).toContain("limit of 1,500 cycles");
});

test("each group has its own totals, and a failure knows its moment", async () => {
  const say = (label: string) => `LXI D,${label} ! MVI C,9 ! CALL 5`;
  const texts = "one: DB 'one... OK',10,'$' ! two: DB 'two... ERROR got 5',10,'$'";
  const { groups } = await reportOf("t.com", com(`${say("one")} ! NOP ! ${say("two")} ! JMP 0 ! ${texts}`));
  expect(groups).toMatchObject([
    { name: "one", verdict: "pass", cycles: 34, instructions: 3 },
    { name: "two", verdict: "fail", cycles: 58, failures: [{ message: "got 5", moment: { instruction: 8 } }] },
  ]);
});

test("a build whose expected CRCs are zero fails, and the file is blamed; any other is not", async () => {
  const zeroed = await reportOf("t.com", printing(BAD.replace("9e922f9e", "00000000")));
  expect(zeroed).toMatchObject({ verdict: "fail", fileFault: expect.stringContaining("zero") });
  expect((await reportOf("t.com", printing(BAD))).fileFault).toBeUndefined();
});

test("a cancelled run keeps the groups so far, and is no pass", async () => {
  const run = await openRun("t.com", printing(`${GOOD}Tests complete\n`, "INX H ! JMP $-1"), { now: () => 0 });
  run.next();
  expect(run.next(true).value).toMatchObject({
    verdict: "no verdict",
    reason: "The run was cancelled.",
    groups: [{ verdict: "pass" }, { verdict: "no verdict" }],
  });
});

test("random bytes get the same report from both engines, or are refused by both", async () => {
  await fc.assert(
    fc.asyncProperty(fc.uint8Array({ maxLength: 400, size: "max" }), async (bytes) => {
      const [compiled, interpreted] = await Promise.all(
        (["recompiler", "interpreter"] as const).map((engine) =>
          reportOf("t.com", bytes, { engine, maxCycles: 3_000_000, now: () => 0 }).catch((error) => {
            if (!(error instanceof Problem)) throw error;
            return error.message;
          }),
        ),
      );
      expect(compiled).toEqual(interpreted);
      expect(compiled).not.toMatchObject({ verdict: "pass" });
    }),
    { numRuns: 60 },
  );
});
