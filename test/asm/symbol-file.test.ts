import fc from "fast-check";
import { expect, test } from "vitest";
import { assemble } from "../../src/asm/assemble.ts";
import { readSymbols } from "../../src/asm/symbol-file.ts";
import { Problem } from "../../src/base/problem.ts";
import { damaged, fuzz } from "../support/fuzz.ts";
import { lines } from "./support.ts";

const valuesIn = (text: string) =>
  Object.fromEntries(readSymbols(text, "x").symbols.map(({ name, value }) => [name.toUpperCase(), value]));

const LAYOUTS = {
  "SID's table": "0100 START\t0103 FACE\t\n",
  "names first": "START  0100    FACE  0103*\n",
  "EQU lines": "; symbols\nSTART: EQU 0x00000100\nFACE equ 103H\n",
  assignments: "START = $100\nFACE=259\n",
  "banked addresses": "00:0100 START\n00:0103 FACE\n",
  "Digital Research's listing":
    " 0100           \tORG\t100H\n 0100 C30301    START:\tJMP\tFACE\n 0103 4142434445FACE\tDB\t'ABCDEF'\n 0109           \tEND\n",
  "M80's listing":
    "'Title'\tMACRO-80 3.44\tPAGE\t1\n  0100'   C3 0103'              START:\tjmp\tface\n  0103'   CC 0000         +     FACE:\tcz\t0\nSymbols:\n0103'\tFACE            0100'\tSTART\n",
  "a listing with line numbers":
    "0100  c3 03 01      1000   1000 START:  JMP  FACE\n                    1001   1001 GONE:   NOP\n0103  db 01         1002   1002 FACE    IN   1\n",
  "labels on lines of their own":
    "     START:\n0100  C3 03 01    JMP FACE\n     FACE:\n  ; a comment\n0103  C9    RET\n",
};

test.each(Object.entries(LAYOUTS))("reads %s, however it was saved", (_, text) => {
  for (const variant of [
    text,
    `\ufeff${text}`,
    `${text.replaceAll("\n", "\r\n")}\x1a\x1a`,
    text.replaceAll("\n", "\n\n"),
    text.toLowerCase(),
    text.trimEnd(),
  ]) {
    expect(valuesIn(variant)).toEqual({ START: 0x100, FACE: 0x103 });
  }
});

test("our own listing gives back its symbols, lines and comments", () => {
  const source = lines("size equ 9 |go: mvi a,';' ; load it |.again: jmp .again |text: db 'hello'");
  const read = readSymbols(assemble(source, { listing: true }).listing, "x.lst");
  expect(read.symbols).toEqual([
    { name: "size", value: 9, kind: "constant" },
    { name: "go", value: 0, kind: "label" },
    { name: "go.again", value: 2, kind: "label" },
    { name: "text", value: 5, kind: "label" },
  ]);
  expect(read.comments).toEqual([{ address: 0, text: "load it" }]);
  expect(read.lines[1]).toEqual({ address: 2, size: 3, file: "x.lst", line: 3, code: true });
  expect(read.files["x.lst"].split("\n")[2]).toContain("jmp .again");
});

test.each(["", "Dear diary, 1978 was a good year.", '{"version":2}', '{"version":1,"symb', "\0\x01\x02"])(
  "refuses %j",
  (text) => {
    expect(() => readSymbols(text, "x")).toThrow(Problem);
  },
);

test("a damaged file gives symbols or a Problem", async () => {
  const { symbols, lines, files } = assemble("go: jmp go");
  const texts = [...Object.values(LAYOUTS), JSON.stringify({ version: 1, symbols, lines, files })];
  const run = fc.constantFrom(" ", "0", "A", "00 ", "A:", "\t", "'", "\n").map((text) => text.repeat(50_000));
  const junk = fc.oneof({ weight: 100, arbitrary: fc.string() }, { weight: 1, arbitrary: run });
  const calls = await fuzz(["src/asm/symbol-file.ts", "readSymbols"], fc.tuple(damaged(texts, junk), fc.constant("x")));
  const values = calls.flatMap(({ result }) => result.symbols.map(({ value }) => value));
  expect(new Set(values.map(Number.isInteger))).toEqual(new Set([true]));
});
