import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { arcade80, scratchFolder } from "../support/cli.ts";
import { com, printing } from "../support/cpm.ts";
import { dump } from "../support/dumps.ts";

function run(program: Uint8Array, input = "", ...args: string[]) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "p.com"), program);
  return { ...arcade80(["cpm", "p.com", ...args], { cwd, input }), files: readdirSync(cwd) };
}

const ECHO = com("MVI C,1 ! CALL 5 ! JMP 100H");

test("a program ends, without complaint, when it asks for input after the end", () => {
  expect(run(ECHO, "\ufeffone\r\ntwo")).toMatchObject({ status: 0, stdout: "one\rtwo\r", stderr: "" });
});

test("a pipe in UTF-16 is typed as its text", () => {
  expect(run(ECHO, Buffer.from("\ufeffone\r\ntwo", "utf16le")).stdout).toBe("one\rtwo\r");
});

test("a Z80 program is called that, and the calls that it strays into are not blamed", () => {
  const { status, stderr } = run(com("DB 8,10H ! MVI C,99 ! CALL 5 ! RET"));
  expect([status, stderr]).toEqual([3, expect.stringMatching(/^p\.com: It looks like a Z80 program[^\n]*\n$/)]);
});

test("a long pipe arrives whole", () => {
  expect(run(ECHO, "0123456789\n".repeat(30_000)).stdout).toBe("0123456789\r".repeat(30_000));
});

test("polling after the end of the input does not end the run", () => {
  const polls = "LXI D,0 ! loop: MVI C,11 ! CALL 5 ! DCX D ! MOV A,D ! ORA E ! JNZ loop ! MVI E,'.' ! MVI C,2 ! JMP 5";
  expect(run(com(polls))).toMatchObject({ status: 0, stdout: "." });
});

test("a file call is reported once, and touches no file", () => {
  const { status, stderr, files } = run(com("MVI C,22 ! LXI D,5CH ! CALL 5 ! CALL 5 ! RET"), "", "new.txt");
  expect(stderr).toMatch(/^p\.com: BDOS function 22 \(make a file\), called from 0105H, .*\n$/);
  expect([status, files]).toEqual([3, ["p.com"]]);
});

test("escape sequences do not reach the terminal", () => {
  expect(run(printing("a\x1b[2J\x9b1m\x07\tb\r\n")).stdout).toBe("a1m\tb\r\n");
});

test.for([
  ["HLT", /halted at 0100H/],
  ["JMP $", /loops for ever/],
  ["MVI C,11 ! CALL 5 ! JMP 100H", /input has ended/],
  ["MVI C,2 ! CALL 5 ! JMP 100H", /limit of 90,000,000 cycles/],
] as const)("%s ends with its cause", ([source, cause]) => {
  expect(run(com(source), "", "--max-cycles", "9e7")).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(cause),
  });
});

const BASIC = "davidly/cpm_compilers/Microsoft BASIC-80 v521";

test("MBASIC runs a piped program", (context) => {
  const input = `${readFileSync(dump(context, `${BASIC}/SIEVE.BAS`), "latin1").replaceAll("\x1a", "")}RUN\n`;
  const { status, stdout } = arcade80(["cpm", dump(context, `${BASIC}/MBASIC.COM`)], { input });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/1899 +PRIMES/)]);
});

test("MBASIC gets the lines after RUN, by INKEY$, by INPUT and at its prompt", (context) => {
  const program = '10 FOR I=1 TO 20000:NEXT\n20 A$=INKEY$:IF A$="" THEN 20\n30 INPUT N:PRINT A$;N*2\n';
  const { stdout } = arcade80(["cpm", dump(context, `${BASIC}/MBASIC.COM`)], {
    input: `${program}RUN\nq21\nPRINT 7*8\n`,
  });
  expect(stdout).toMatch(/q 42 .* 56 /s);
});

test("a file too large for CP/M is left off the drive, and the program goes on", () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "big.log"), new Uint8Array(9 * 2 ** 20));
  const search = com("LXI D,5CH ! MVI C,17 ! CALL 5 ! JMP 0");
  expect(run(search, "", "--dir", folder, "*.LOG")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("not on the drive"),
  });
});

test("source or Intel HEX that lies high and calls CP/M is traced and disassembled there", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "high.asm"), " ORG 4000H\n MVI C,0\n CALL 5\n");
  arcade80(["asm", "high.asm", "-o", "high.hex"], { cwd });
  for (const name of ["high.asm", "high.hex"]) {
    expect(arcade80(["trace", name, "--limit", "1"], { cwd }).stdout).toMatch(/^PC: 4000/);
    expect(arcade80(["disasm", name], { cwd }).stdout).toMatch(/ORG +4000H/);
  }
});

test("a word with a dash goes to the program after --, as the refusal says", () => {
  const second = com("LDA 83H ! MOV E,A ! MVI C,2 ! CALL 5 ! JMP 0");
  expect(run(second, "", "-x")).toMatchObject({ status: 2, stderr: expect.stringContaining("put -- before") });
  expect(run(second, "", "--", "-x")).toMatchObject({ status: 0, stdout: "X" });
});
