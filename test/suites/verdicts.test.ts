import fc from "fast-check";
import { expect, test } from "vitest";
import { assemble } from "../../src/asm/assemble.ts";
import { writeIntelHex } from "../../src/base/intel-hex.ts";
import { Problem } from "../../src/base/problem.ts";
import { overall } from "../../src/suites/report.ts";
import { openRun } from "../../src/suites/run.ts";
import { com, printing, reportOf } from "../support/cpm.ts";
import { madeUpSet } from "../support/made-up-chips.ts";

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
  ["*** ALL TESTS PASSED ***", "pass"],
  ["All tests passed successfully!", "pass"],
  ["12/12 tests passed", "pass"],
  ["12/123 tests passed", "no verdict"],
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

const verdictsWith = async (line: string) => {
  const texts = [`${line}\nPASS`, `add: OK\r\n${line}\r\nTests complete\r\n`, `All tests passed\n${line}`];
  return [...new Set(await Promise.all(texts.map(async (text) => (await reportOf("t.com", printing(text))).verdict)))];
};

test.for([
  "Opcode 00 failed",
  "FAIL: 00 != 01",
  "Test 0 FAILED",
  "CPU HAS FAILED! ERROR EXIT=0000",
  "DAA FAILED with A=00",
  "sub.... BAD",
  "sub.... ERROR 00",
  "TEST_FAILED",
  "TestFailed",
  "ERR 5",
  `${"-".repeat(3000)} failed`,
  "passed=0 failed=12",
  "passed 0 failed 12",
  "12 failed 0 passed",
  "0 errors, 1 failure",
  "errors: 10",
  "1 of 12 tests failed",
  "not ok 3 - add",
  "# mismatch at 0123",
  "0: FAILED",
  "ERROR AT 0123",
  "SUB NOT OK",
  "add: OK sub: WRONG",
  "FAILED: carry was not set",
  "Jump not taken FAIL",
  "Nothing pushed: ERROR",
  "Test failed when adding",
  "FAIL: the stack will overflow",
  "CPU reports error 5",
  "Testing failed",
  "FAILED TEST NUMBER 0",
  "Branch never taken ERROR",
  "Call if carry FAIL",
  "Print test FAILED",
  "ERROR expected OK",
  "Memory error in first pass",
  "Errors found!\nAddr 0000",
  "DAA FAILED, SUB: OK",
  "DAA... FAIL  SUB... OK",
  "Parity error test: NOT OK",
  "Parity error test..... FAIL",
  "Some tests failed",
  "DAA FAILED\n00,01",
  "Zero test failed",
  "Zero count: FAIL",
  "FAILED: count zero",
  "ZERO    FAIL",
  "Zero flag FAILED",
  "INR.... ERROR zero",
  "DAA  FAIL\nA=00",
  "DAA  FAIL\nExpected 00",
  "Stopped on error at 0123",
  "3 errors are listed above",
  "Completed with errors:",
])("%s is a failure, wherever it stands", async (line) => {
  expect(await verdictsWith(line)).toEqual(["fail"]);
});

test.for([
  "sub.... HMM",
  "sub: kaputt",
  "add: OK but slow",
  "Expected 5, got 6",
  "ADD gave 3",
  "Test 3 kaputt",
  "Test did not pass",
  "Testing DAA: 99",
  "11/12 passed",
  "Tests run: 12, passed: 11",
  "0 tests passed",
  "12 passed 0 failed 3 skipped",
  "ERROR: 00",
  "00 failed",
  "ADD FAILED: 00",
  "A=05 B=03",
  "0123",
  "E R R O R",
  "*** ACHTUNG ***",
  "CPU test flunked",
  "8080 CPU IS INOPERATIVE",
  "Test fehlgeschlagen",
  "Diagnostic code 17",
  "--- DAA DISAGREES ---",
  "3/4 tests OK",
  "4 tests: 3 passed",
  "Tests run: 0",
  "MISMATCH: 00",
  "Failed test: 0",
  "0000 ERROR",
  "FAILED (0)",
  "DAA: 00 WRONG",
  "almost OK",
  "only 3 passed",
  "PASS: false",
  "Errors in the first group: 0",
  "Passed/Failed: 12/0",
  "Bad bytes found: 0",
  "Failed in total: 0000",
  "Errors: 0D",
  "Wrong results found - 0",
  "Bad bytes found: 0 of 256",
  "Errors (total): 0 of 12",
  "Errors: 000Q",
  "0 of the 256 opcodes tested failed",
  "Not a single error",
  "Failed ALU tests: 0",
  "Error count for ADD/ADC: 0",
  "Incorrect results in 16-bit ops = 00",
  "Errors (total): 0",
  "Errors in group 1: 0",
  "None of the 12 tests failed",
  "Errors were not found",
  "Prints FAIL on any error",
  "# DAA flunked",
  "# carry is kaputt",
  "# stack overflow",
  "# DAA :(",
  "# error flag",
  "# ADD: 99",
  "# 3 of 4 tests passed",
  "# 0 tests run",
  "--- DAA BOTCHED ---",
  "=== Carry misbehaves ===",
  "Testing DAA... kaputt",
  "Checking carry went astray",
  "End of test, with casualties",
  "Botched carry test",
  "CPU kaputt v1",
  "Hello, your DAA is hosed",
  "(C) 1980, carry flunked",
  "ABC KAPUTT",
  "sub flunked, add: OK",
  "[PASS] add; sub kaputt",
  "Fewer tests passed",
  "FAILED NUMBER 0",
  "ERROR NUMBER 00",
  "SUB: ERROR NUMBER 0",
  "Error num = 0",
  "Number of failed test: 0",
  "Tests failed so far = 00",
  "Nothing went wrong",
  "Did not detect any errors",
  "The CPU didn't fail",
  "Bad opcode test: OK",
  "Parity error test..... OK",
  "Any errors will be printed",
  "Errors are reported below",
  "Prints PASS or FAIL for each test",
  "A star marks a failure",
  "Checking for errors",
  "Testing error correction",
  "[PASS] bad opcode",
  "Test 3: bad opcode: OK",
  "Errors did not occur",
  "0 (0%) failed",
  "ZERO FAILED",
  "FAIL: zero",
  "Zero passed",
  "Zero tests passed",
  "Zero tests failed",
  "ADD... Errors: 0, time: 12ms",
])("%s is in doubt, and is quoted", async (line) => {
  expect(await verdictsWith(line)).toEqual(["no verdict"]);
  expect((await reportOf("t.com", printing(`${line}\nPASS`))).reason).toContain(`"${line}"`);
});

test.for([
  "passed=12 failed=0",
  "0 tests failed",
  "Errors = 0",
  "Error count: 0",
  "Failures: none",
  "Number of errors: 0",
  "num_fail=0",
  "Running 8080 tests",
  "Zero errors",
  "Zero test passed",
  "ZERO: OK",
  "zero flag.... OK",
  "3 passed, zero failed",
  "Running 16 bit tests\nDAD: OK",
  "No errors found.",
  "0000 errors",
  "Total errors: 0000H",
  "12 passed, 0 failed",
  "12/12 tests passed",
  "Tests: 12 Passed: 12 Failed: 0",
  "Tests run: 12, Failures: 0, Errors: 0, Skipped: 0",
  "Summary: 0 of 12 tests failed",
  "All tests passed with 0 errors",
  "logic: OK (0 errors)",
  "logic: 0 errors",
  "error handling.... OK",
  "Testing ADD...\nOK",
  "--- Arithmetic ---",
  "# Next: the rotates and DAA",
  "# 0 failures",
  "=== Group 2: conditional jumps ===",
  "Checking the zero flag\nzero: OK",
  "INR, DCR: OK",
  "signed compare: OK",
  "Logic tests passed",
  "Errors: 0x00",
  "Errors (0)",
  "Errors - 0",
  "0 test(s) failed",
  "error_count=0",
  "ErrorCount: 00",
  '{"passed":12,"failed":0}',
  "SUB OK",
  "SUB B - PASS",
  "Test 2 passed",
  "[PASS] sub with borrow",
  "ok 2 - sub",
])("%s is harmless", async (line) => {
  expect(await verdictsWith(line)).toEqual(["pass"]);
});

const verdictOf = async (text: string, options?) => (await reportOf("t.com", printing(text), options)).verdict;

test.for([
  "3 tests passed, Zero test failed",
  "CPU tests passed, zero test failed",
  "4 passed, Zero check FAILED",
  "Zero test: errors found",
  "Zero test completed with errors",
  "Zero test has errors",
  "Zero check: mismatches found",
  "Zero tests have failures",
  "Zero: errors",
  "Errors in zero",
])("%s may be about the flag, and does not pass", async (line) => {
  expect(await verdictsWith(line)).not.toContain("pass");
});

test.for([
  "Zero test failures",
  "Zero check failures",
  "Step 0 errors: 0",
  "Zero out of twelve tests failed",
  "Mnemonic  Failed\nADD  0",
  "Opcode,Failed\nADD,0",
  "The error count is zero",
  "Mismatch count is zero",
  "Error counter stayed at zero",
  "Error total is zero",
  "The number of failing tests was zero",
  "Errors:\nADD = 0",
  "Errors:\nADD: 00H",
  "Errors:\nADD: none",
  "Errors:\nMOV A,B: 0",
  "Failures:\nADD: 0/256",
  "Error counts:\nADD: 0",
  "Failure summary\nADD: 0",
  "Test  Passed  Failed\nRotate left  256  0",
])("%j counts none, and does not fail", async (text) => {
  expect(await verdictsWith(text)).not.toContain("fail");
});

test.for([
  ["CPU test, 5 tests\nADD: OK\nTests complete", "no verdict"],
  ["Running 5 tests\nTesting ADD, 2 tests\nADD: OK\nADC: OK\nTests complete", "no verdict"],
  ["Zero test fails\nPASS", "fail"],
  ["CPU test (5 groups)\nADD: OK\nTests complete", "no verdict"],
  ["Errors:\nADD: expected 01, got 00\nPASS", "fail"],
  ["Acme 8080 CPU test\nPASS", "pass"],
  ["*** Bob's exerciser v2 ***\nCopyright (C) 2026 Acme Corp.\nPASS", "pass"],
  ["CPU test\nKaputt carry test\nPASS", "no verdict"],
  ["0 FAILED\nPASS", "pass"],
  ["Errors:\n0\nAll tests passed", "no verdict"],
  ["PASS  FAIL\n  12     0\nAll tests passed", "no verdict"],
  ["PASS FAIL\n---- ----\n  0C   00\nAll tests passed", "no verdict"],
  ["Errors:\nnone\nAll tests passed", "no verdict"],
  ["Failed tests:\n(none)\nPASS", "no verdict"],
  ["Failed tests:\nPASS", "no verdict"],
  ["Failed tests:\nDAA\nPASS", "fail"],
  ["passed,failed\n5,0\nPASS", "no verdict"],
  ["Test  Errors\nSUB  0\nPASS", "no verdict"],
  ["Running 5 tests\n4 tests passed", "no verdict"],
  ["Tests run: 5\nADD: OK\nPassed: 4\nPASS", "no verdict"],
  ["CPU test (3 tests)\nADD: OK\nTests complete", "no verdict"],
  ["Running 5 tests\n5 tests passed", "pass"],
  ["Running 5 tests\nAll tests passed", "pass"],
  ["Running 3 tests\nADD: OK\nSUB: OK\nTests complete", "no verdict"],
  ["Running 2 tests\nADD: OK\nSUB: OK\nTests complete", "pass"],
  ["Total tests: 3\nADD: OK\nSUB: OK\nTests complete", "no verdict"],
  ["Running 2 tests\nADD: OK\nRunning 1 test\nSUB: OK\nTests complete", "no verdict"],
  ["Running test 1 of 2\nADD: OK\nTests complete", "no verdict"],
  ["Test 1/3: OK\nTest 2/3: OK\nTests complete", "no verdict"],
  ["Test 1/2: OK\nTest 2/2: OK\nTests complete", "pass"],
  ["8080/8085 CPU DIAGNOSTIC V1.0\nCPU IS OPERATIONAL", "pass"],
  ["Running 1 group\nRunning 1 test\nADD: OK\nPASS", "pass"],
  ["Test FAILED\n00 01 02\nPASS", "fail"],
  ["CPU test (5 checks)\nADD OK\nTests complete", "no verdict"],
  ["Testing CPU (3 tests)\nADD: OK\nTests complete", "no verdict"],
  ["Exhaustive ADD test (65536 cases)\nADD: OK\nAll tests passed", "pass"],
  ["Carry: passed Zero failed\nPASS", "no verdict"],
  ["FAIL: zero number\nPASS", "no verdict"],
  ["Running 3 test groups\nALU (6 tests): PASS\nTests complete", "no verdict"],
  ["Errors:\nADD: 0\nSUB: 0\nAll tests passed", "no verdict"],
  ["Opcode  Failed\nADD  0\nAll tests passed", "no verdict"],
  ["All tests passed, zero failed", "pass"],
  ["Error count: zero\nPASS", "pass"],
  ["[1/2]\nADD: OK\nTests complete", "no verdict"],
  ["Testing ADD (256 cases)\nADD: OK\nAll tests passed", "pass"],
  ["# 1 ALU tests\nADD: OK\n# 2 Jump tests\nJMP: OK\nAll tests passed", "pass"],
  ["Running 24 tests\nADD: OK (12 tests)\nSUB: OK (12 tests)\nAll tests passed", "pass"],
  ["Running 24 tests\nADD: OK (12 tests)\nAll tests passed", "no verdict"],
  ["Running 1 test\nADD: OK\nRunning 3 tests\nTests complete", "no verdict"],
  ["Running test 1 of 2\nADD: OK\nRunning test 2 of 2\nTests complete", "no verdict"],
  ["Running test 1 of 2\nADD: OK\nRunning test 2 of 2\nSUB: OK\nTests complete", "pass"],
  ["add: OK\nTesting SUB...\nTests complete", "no verdict"],
  ["add: OK\nChecking the zero flag\nTests complete", "no verdict"],
  ["add: OK\nTesting SUB...\nCycles: 1234\nTests complete", "no verdict"],
  ["Testing ADD... OK\nTesting SUB... \nTesting MOV... OK\nTests complete", "no verdict"],
  ["Testing ADD... OK\nTesting SUB... \nTesting MOV... OK\nAll tests passed", "no verdict"],
  ["Testing rotates...\nTesting jumps...\njumps: OK\nTests complete", "no verdict"],
  ["Testing SUB\nMOV: OK\nTests complete", "no verdict"],
  ["All tests passed\nTesting SUB...", "no verdict"],
  ["Testing ADD...\nTesting SUB...\nAll tests passed", "pass"],
  ["Testing SUB...\nsub b: OK\nTesting MOV...\nMOV: 0 errors\nTests complete", "pass"],
  ["Testing SUB...\nTesting SUB... OK\nTests complete", "pass"],
  ["Testing arithmetic...\nADD: OK\nSUB: OK\nTests complete", "pass"],
  ["Testing arithmetic\nTesting ADD... OK\nTests complete", "pass"],
  ["Running all CPU tests...\nTesting ADD... OK\nTests complete", "pass"],
  ["Testing SUB B...\nTesting MOV B... OK\nTests complete", "no verdict"],
  ["Testing carry flag...\nTesting zero flag... OK\nTests complete", "no verdict"],
  ["Running test 1...\nRunning test 2... OK\nTests complete", "no verdict"],
  ["add: OK\nRunning test 2...\nTests complete", "no verdict"],
  ["Testing ADD...\nPASS\nTesting SUB...\nTesting ANA...\nPASS", "no verdict"],
  ["Testing ADD...\nTesting SUB...\nPASS\nTesting ANA...\nPASS", "no verdict"],
  ["Running test 1...\n0 errors\nRunning test 2...\nRunning test 3...\n0 errors\nPASS", "no verdict"],
  ["Testing ADD...\nPASS\nTesting SUB...\nPASS", "pass"],
  ["All tests passed\nTesting complete", "pass"],
  ["PASS\nRunning complete suite...", "no verdict"],
  ["ADD: OK\nAll tests passed\nTesting done.", "pass"],
  ["ADD: OK\nTesting SUB...\nTesting finished\nTests complete", "no verdict"],
  ["Pass: 12  Failed: 0", "pass"],
  ["Pass 1\nPass 2", "no verdict"],
  ["PASS: 0001", "no verdict"],
  ["Pass 2 of 2", "no verdict"],
  ["Pass 1, 0 errors", "no verdict"],
  ["Pass 1\nPass 2\nAll tests passed", "pass"],
  ["PASS: 12 FAIL: 0", "pass"],
  ["PASS: 12 tests", "pass"],
  ["PASS (0 errors)", "pass"],
  ["Errors:\n3\nAll tests passed", "fail"],
  ["DAA failed\nErrors:\n0\nAll tests passed", "fail"],
  ["FAILED: 0\nAll tests passed", "pass"],
  ["add: OK\nPASSED: 1\nFAILED: 0\nTests complete", "pass"],
  ["add: OK\n0 FAILED\nTests complete", "no verdict"],
  ["add: OK\nFAILED: 0\nTests complete", "no verdict"],
  ["add: OK\nTests run: 12\nPassed: 12\nFailed: 0\nTests complete", "pass"],
  ["add: OK\nTests run: 12\nPassed: 11\nTests complete", "no verdict"],
])("a line is read with its neighbours: %j is %s", async ([text, verdict]) => {
  expect(await verdictOf(text)).toBe(verdict);
});

const afterChecking = (check: string, text: string) =>
  com(`${check} ! LXI D,text ! MVI C,9 ! CALL 5 ! JMP 0\ntext: DB "${text}\\nCPU IS OPERATIONAL$"`);

test.for([
  ["MVI A,9 ! ADI 1", "Kaputt CPU test", "no verdict"],
  ["CNC 108H ! NOP ! NOP ! NOP ! NOP ! NOP", "Dodgy 8080", "no verdict"],
  ["LXI H,104H ! PCHL", "\\nShoddy carry flags test", "no verdict"],
  ["MVI A,9 ! ADI 1", "Acme CPU test v1.2", "pass"],
  ["MVI A,9 ! ADI 1", "8080 CPU test", "pass"],
  ["LXI SP,2000H ! PUSH D ! XCHG", "Acme CPU test", "pass"],
])("a strange word is a name only where it can be no result: after %s, %j is %s", async ([check, text, verdict]) => {
  expect((await reportOf("t.com", afterChecking(check, text))).verdict).toBe(verdict);
});

test("a title is still one when a loop prints it", async () => {
  const loop = "next: MOV A,M ! ORA A ! JZ 0 ! PUSH H ! MOV E,A ! MVI C,2 ! CALL 5 ! POP H ! INX H ! JMP next";
  const program = com(`LXI H,text\n${loop}\ntext: DB 13,10,'Acme CPU test',13,10,'PASS',0`);
  expect((await reportOf("t.com", program)).verdict).toBe("pass");
});

test("no note or heading with an unknown word in it passes", async () => {
  const word = fc.stringMatching(/^[a-z]{2,5}q[a-z]{1,4}$/);
  const layout = fc.constantFrom("# W", "# DAA W", "--- W ---", "** W carry **", "Testing ADD W", "End W", "CPU W v1");
  await fc.assert(
    fc.asyncProperty(word, layout, async (word, layout) => {
      expect(await verdictOf(`${layout.replace("W", word)}\nPASS`)).not.toBe("pass");
    }),
    { numRuns: 40 },
  );
});

test("the user may say which lines are notes, but that hides no failure", async () => {
  expect(await verdictOf("# any words at all\nPASS", { notes: ["#"] })).toBe("pass");
  expect(await verdictOf("# any words\nat all\nPASS", { notes: ["#"] })).toBe("no verdict");
  expect(await verdictOf("# DAA failed\nPASS", { notes: ["#"] })).toBe("fail");
});

test("a title is harmless only before the first result", async () => {
  expect(await verdictOf("My CPU test suite v1.2\nadd: OK\nTests complete")).toBe("pass");
  expect(await verdictOf("add: OK\nCarry test went astray\nTests complete")).toBe("no verdict");
});

test("no tally with a count of failures passes, and none with a count of zero fails", async () => {
  const label = fc.constantFrom("failed", "failures", "errors", "tests failed", "FAILED", "mismatches");
  const layout = fc.constantFrom("N L", "L: N", "L=N", "9 passed, N L", "passed=9 L=N", "9 passed N L", "Done (N L)");
  await fc.assert(
    fc.asyncProperty(label, layout, fc.constantFrom(0, 0, 1, 10, 100), async (label, layout, count) => {
      const line = layout.replace("N", count).replace("L", label);
      const verdicts = count === 0 ? [await verdictOf(`${line}\nPASS`)] : await verdictsWith(line);
      expect(verdicts, line).toEqual([count === 0 ? "pass" : "fail"]);
    }),
    { numRuns: 60 },
  );
});

test("a copy of Microcosm's diagnostic that fails is blamed, whatever its checksum", async () => {
  const { fileFault } = await reportOf("t.com", printing("MICROCOSM ASSOCIATES\n CPU HAS FAILED! ERROR EXIT=02C0"));
  expect(fileFault).toContain("changed or damaged");
});

test("a game's chip, and data that never calls CP/M, are not called Z80 programs", async () => {
  await expect(reportOf("t.com", Object.values(madeUpSet("invaders"))[0])).rejects.toThrow("the ROM of an arcade game");
  const { reason } = await reportOf("data.bin", com("DB 8,10H,18H ! HLT"));
  expect(reason).toMatch(/^It holds no call to CP\/M/);
});

test.for([
  ["raw bytes with a load address", " ORG 4000H", (built) => [built.bytes, { load: 0x4000 }]],
  ["Intel HEX", " ORG 4000H", (built) => [Buffer.from(writeIntelHex(built.segments))]],
  [
    "Intel HEX with a start",
    " ORG 80H\n HLT\n ORG 200H",
    (built) => [Buffer.from(writeIntelHex(built.segments, 0x200))],
  ],
  ["a jump at address 0", " JMP 40H\n ORG 40H", (built) => [built.bytes, { load: 0 }]],
])("a diagnostic that does not start at 0100H runs from %s", async ([, head, fileOf]) => {
  const built = assemble(`${head}\n LXI D,text\n MVI C,9\n CALL 5\n JMP 0\ntext: DB 'PASS$'`);
  expect(await reportOf("t", ...fileOf(built))).toMatchObject({ verdict: "pass", output: "PASS" });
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
  ["NOP ! DB 10H ! HLT", /^At 0109H it ran opcode 10H, which the 8080 does not document. It halted/],
  [
    "LXI H,400H ! INR M ! DB 10H,8 ! JNZ $-3 ! INX H ! INR M ! JZ $-2 ! JMP 108H",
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
