import { expect, test } from "vitest";
import { trace } from "../../../src/suites/logs/trace.ts";
import { com } from "../../support/cpm.ts";
import { sample, stateLines, traced } from "../../support/logs.ts";

const theirs = stateLines("out-ret.log").map((line) => `${line}\n`);

test("a trace is superzazu's, byte for byte", () => {
  expect(traced(sample)).toBe(theirs.join(""));
});

test("it starts after a count of instructions, or at an address, and stops at a limit", () => {
  expect(traced(sample, { from: 7, limit: 5 })).toBe(theirs.slice(7, 12).join(""));
  const calls = theirs.filter((line) => line.startsWith("PC: 0005"));
  expect(traced(sample, { at: 5, limit: 1 })).toBe(calls[0]);
  expect(traced(sample, { from: 10, at: 5, limit: 1 })).toBe(calls[1]);
});

test("cycles are exact past 32 bits", () => {
  // JMP takes 10 cycles.
  expect(traced({ bytes: com("JMP 100H") }, { from: 500_000_001, limit: 1 })).toContain("CYC: 5000000010\t");
});

test("a halted board prints nothing until its interrupt, which has a line as in superzazu's", () => {
  const places = traced({ rom: Uint8Array.of(0xfb, 0x76) }, { limit: 4 }).match(/PC: \w+|CYC: \d+/g);
  // Line 96 comes 134 lines of 128 cycles after blanking starts, less the board's head start of one.
  expect(places!.slice(4)).toEqual(["PC: 0002", `CYC: ${134 * 128 - 1}`, "PC: 0008", `CYC: ${134 * 128 + 10}`]);
});

test.each([
  ["HLT", {}, /halted at 0100H/],
  ["MVI C,1 ! CALL 5", {}, /waits for a key/],
  ["JMP 0", { from: 9 }, /ended before/],
  ["JMP 0", { at: 0x1234 }, /did not reach 1234H/],
])("a trace of %s with %o says why it ends", (source, options, reason) => {
  const chunks = trace({ bytes: com(source) }, options);
  let step = chunks.next();
  while (!step.done) step = chunks.next();
  expect(step.value.reason).toMatch(reason);
});
