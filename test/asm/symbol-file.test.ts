import { readFileSync } from "node:fs";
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
  "the listing of AS":
    "       1/     100 : =>FALSE                     if 0\n       2/     100 :                     gone:\n       3/     100 : [1]                         endif\n       4/     100 : C3 03 01            START:  jmp FACE\n       5/     103 : C9                  FACE    ret\n",
  "AS in split octal":
    "       1/  1.000 : 303 003 001          START   JMP FACE\n       2/  1.003 : 311                  FACE    RET\n",
  "M80 in octal": "  000400'   303 000403'           START:\tjmp\tface\n  000403'   311                   FACE:\tret\n",
  "TASM's listing":
    "0001   0100                     .org 100h\n0002   0100 C3 03 01    START:  jmp FACE\n0003   0103             FACE\n0004   0103 C9                  ret\n",
  "zmac's listing":
    "   2:    0+10\t0100  C30301  \tSTART:\tjmp FACE\n   3:     -\t0103          \tFACE:\n   4:   10+10\t0103  C9      \t\tret\n",
  "Intel's listing": "  0100 C30301      2 START:  JMP FACE\n  0103 C9          3 FACE:   RET\n",
  "addresses with colons, and a label that looks like one":
    "START:\n0100: C3 03 01   JP $0103\nFACE:\n0103: C9         RET\n",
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

test.each([
  ["as-listing", { FIRST: 0x100, SECOND: 0x102 }],
  ["high-address", { FIRST: 0xc100 }],
  ["label-alone", { FIRST: 0xc100, SECOND: 0xc102 }],
  ["asm80-equ", { LIMIT: 0x400, FIRST: 0x100 }],
  ["data-rows", { BEGIN: 0x100, POINTS: 0x124 }],
])("%s.lst has just its own names", (name, values) => {
  expect(valuesIn(readFileSync(`test/fixtures/asm/${name}.lst`, "utf8"))).toEqual(values);
});

/** Rows as MAC prints them, with the source from column 17. */
const mac = (text: string) =>
  text
    .split(" | ")
    .map((row) => (row[0] === "\f" ? row : row.replace(/^(?:(.*)~)?/, (_, left = "") => ` ${left}`.padEnd(16))))
    .join("\n");

test.each([
  ["a macro call", "PUT MACRO |  NOP |  ENDM | GO: PUT | 0101+00~ NOP"],
  ["a call of a library's macro", " MACLIB Z80 | GO: LDIR2 | 0101+EDB0~ DB 0EDH,0B0H"],
  ["a repeat", "GO: REPT 1 |  NOP |  ENDM | 0101+00~ NOP"],
  ["a line of its own, with no colon", "GO | 0101 00~ NOP"],
  ["a line before a false IF", "GO: |  IF 0 |  NOP |  ENDIF | 0101 00~ NOP"],
  ["both branches of an IF", " IF 1 | 0101 01~GO: DB 1 |  ELSE | GO: DB 2 | GONE: |  ENDIF | 0102 00~ NOP"],
  ["the last line of a page", "GO: | \fCP/M MACRO ASSEM 2.0\t#002 | 0101 00~ NOP"],
  ["a line before a false IF round a DS", "GO: |  IF 0 | GONE: DS 1 |  ENDIF | 0101~ DS 1"],
  ["a line of its own, where another has code in its comment", "GO: | 0101 00~ NOP | 00FF 3C~TOP: ;more! INR A"],
  ["an ORG that uses $", "0101~GO: ORG $+1 | 0101 00~ NOP"],
])("MAC's listing gives a label on %s its address", (_, rows) => {
  const text = mac(`00FF 00~TOP: NOP | 0100 C9~ RET | ${rows}`);
  expect(valuesIn(text)).toEqual({ TOP: 0xff, GO: 0x101 });
  expect(readSymbols(text, "x").warnings).toEqual([]);
});

test("a label that is alone in an IF is not guessed", () => {
  const { symbols, warnings } = readSymbols(mac("0100 00~ NOP |  IF X | GO: |  ENDIF | 0101 C9~ RET"), "x");
  expect([symbols, warnings]).toEqual([[], ["Could not read line 3 of x."]]);
});

test("a row that defines two names is not guessed", () => {
  const { symbols, warnings } = readSymbols(mac("0100 00~ NOP | 0002 =~ONE EQU 1! TWO EQU 2 | 0101 C9~ RET"), "x");
  expect([symbols, warnings]).toEqual([[], ["Could not read line 2 of x."]]);
});

test("a label beside an ORG that shows the old address is taken from the table, or is not read", () => {
  const text = "  0100    00      nop\n  0101            GO: org 200h\n  0200    C9      ret\n";
  expect(valuesIn(`${text}Symbols:\n0101 \tGO\n`)).toEqual({ GO: 0x101 });
  expect(readSymbols(text, "x").warnings).toEqual(["Could not read line 2 of x."]);
});

test.each([
  [
    "z80asm",
    '0100 3e 05\t\tgo:\tld a,5\n0102 ..\t\t\tone:\tdb "ab"\n0104 0d .. 00\t\ttwo:\tdb 13,"c",0\n0107 00...\t\tend1:\tds 10\n0111\n',
  ],
  [
    "sjasmplus",
    "1     0100 3E 05        go:     ld a,5\n2     0102 61 62        one     db 'ab'\n3     0104 00 00 00...  two     ds 3\n4     0107 00 00 00...  end1    ds 10\n",
  ],
])("%s shortens its bytes with dots", (_, text) => {
  expect(valuesIn(text)).toEqual({ GO: 0x100, ONE: 0x102, TWO: 0x104, END1: 0x107 });
  expect(readSymbols(text, "x").warnings).toEqual([]);
});

test.each([
  "00 (x9)   buf: ds 9",
  "00*9      buf  ds 9",
  "<text>    buf: db 'a'",
  "xx xx     buf:",
  "00--      buf: put 1",
  "C9        a1: a2: ret",
  "C9        one:two: ret",
])("a row with an address and then %s is named, wherever it stands", (row) => {
  const [first, odd, last] = ["0100 3E 05     go:  mvi a,5", `0102 ${row}`, "010B C9        ab:  ret"];
  for (const rows of [
    [first, odd, last],
    [first, odd],
  ])
    expect(readSymbols(rows.join("\n"), "x").warnings).toEqual(["Could not read line 2 of x."]);
});

test("a mark in the labels' column is not taken for one", () => {
  const text = ["0100 3E 05     go:  mvi a,5", "0102 C9        C buf  ret", "0103 00        nn:  nop"].join("\n");
  expect([valuesIn(text), readSymbols(text, "x").warnings]).toEqual([
    { GO: 0x100, NN: 0x103 },
    ["Could not read line 2 of x."],
  ]);
});

test.each([
  "0102           msg: print <Press any key OR wait>",
  "0102           msg: doit add",
  "0102 41 42     msg: text 'CAN NOT CALL HOME'",
  "0102 41 42     msg: fcc /OUT OF RANGE/",
  '0102 41 42     msg: asciz "Score: 1 Lives: 3"',
  '0102           msg:\n0102 41 42          dm 13,"Type A or B"',
])("the operands in %j are no statement", (row) => {
  const text = `0100 3E 05     go:  mvi a,5\n${row}\n0104 C9        on:  ret`;
  expect([valuesIn(text), readSymbols(text, "x").warnings]).toEqual([{ GO: 0x100, MSG: 0x102, ON: 0x104 }, []]);
});

test.each([1, 2])("our own listing keeps its labels with the last %i lines of its table cut off", (count) => {
  const { listing } = assemble(lines("go: mvi a,5 |on: ret"), { listing: true });
  expect(valuesIn(listing.trimEnd().split("\n").slice(0, -count).join("\n"))).toEqual({ GO: 0, ON: 2 });
});

test("M80's octal table is not taken for hexadecimal", () => {
  expect(valuesIn("Symbols:\n000010 \tBS              000400'\tSTART\n")).toEqual({ BS: 8, START: 0x100 });
});

test("a listing names the lines that it could not read, and guesses nothing from them", () => {
  const { symbols, warnings } = readSymbols(
    "0000            SIZE: EQU OTHER\n0000            ONE: EQU 1\n0100  00        a1: NOP\n        a2:\n01O1  3E 01     a3: MVI A,1\n0103  C9        a4: RET\n",
    "x.lst",
  );
  expect(symbols.map(({ name }) => name)).toEqual(["ONE", "a1", "a4"]);
  expect(warnings).toEqual(["Could not read lines 1, 4, 5 of x.lst."]);
});

test("a listing is checked against the program", () => {
  const source = lines(
    "one: mvi a,1 | inr a | dcr b | xchg | dad h |two: lxi h,1234h | inx h | push h |three: pop d | ret |text: db 7",
  );
  const { bytes, listing } = assemble(source, { listing: true });
  const against = (program: ArrayLike<number>) => {
    const { symbols, warnings } = readSymbols(listing, "x.lst", (address) => program[address]);
    return [symbols.map(({ name }) => name).join(), warnings.join()];
  };
  expect(against(bytes)).toEqual(["one,two,three,text", ""]);
  expect(against(bytes.with(1, 9).with(2, 0))).toEqual([
    "one,two,three,text",
    expect.stringContaining("lines 1, 2 of"),
  ]);
  expect(against([...bytes].toSpliced(10, 0, 0))).toEqual(["one,two", expect.stringContaining("2 labels there")]);
  expect(() => against([0, ...bytes])).toThrow(/not a listing of this program/);
  expect(() => against([])).toThrow(/none of its addresses/);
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

test.each([
  ["an END on a line whose number could be an address", `go: nop${" |".repeat(1300)} end`],
  ["skipped lines whose numbers could be addresses", `go: nop | if 0${" |".repeat(1300)}gone: db 10 | endif | ret`],
  ["calls of macros", "put macro a1 | db a1 | endm |go: nop | put 1 |put 2 |here put 3 | if 1 |alone: | endif | ret"],
  ["several names on a line", "one equ 1 ! two equ 2 |go: nop ! next: nop |three set 3 |n set 1 |n set 2"],
  ["local names", "go: nop |@one: nop |.two nop |on: nop |.two: nop |size equ 0 |.size equ 2"],
  ["nothing but data", "text: db 'hello' |table dw 1"],
])("our own listing reads back exactly with %s", (_, source) => {
  const { ok, symbols, listing, bytes } = assemble(lines(source), { listing: true, defines: { GIVEN: 0 } });
  const read = readSymbols(listing, "x.lst", (address) => bytes[address]);
  expect([ok, read.symbols, read.warnings]).toEqual([true, symbols, []]);
  expect(read.lines.reduce((total, { size }) => total + size, 0)).toBe(bytes.length);
});

test("a listing's table starts at its heading", () => {
  const text = "0100 C9            1: go: ret\n                1296: end\n\nSymbols:\n0100 go\n";
  expect(valuesIn(text)).toEqual({ GO: 0x100 });
});

// As MAC lists them.
test.each([
  [
    "that is no call of a library's macro",
    "                \tMACLIB X\n                \tSAVE\n                GO\n 0100 C9        \tRET\n",
    { GO: 0x100 },
  ],
  [
    "alone, with no other label",
    " 0100           \tORG 100H\n                A0\n 0100 C9        \tRET\n",
    { A0: 0x100 },
  ],
  [
    "alone, among indented labels",
    " 0100 00          ONE:\tNOP\n                TWO\n 0101 C9          THREE:\tRET\n",
    { ONE: 0x100, TWO: 0x101, THREE: 0x101 },
  ],
  [
    "that could be the rest of its data",
    " 0100 4142434445C0DE\tDB 'ABCDEFG'\n 0107 C9        \tRET\n",
    { C0DE: 0x100 },
  ],
])("a listing gives a label with no colon %s", (_, text, values) => {
  expect(valuesIn(text)).toEqual(values);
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
