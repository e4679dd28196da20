import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { assemble } from "../../src/asm/assemble.ts";
import { Problem } from "../../src/base/problem.ts";
import { bytesOf, complaints, hexOf, lines } from "./support.ts";

const answers = (file: string) =>
  readFileSync(`test/fixtures/asm/${file}`, "utf8")
    .split("\n")
    .filter((row) => row && row[0] !== "#")
    .map((row) => {
      const [text, ...answers] = row.split("\t");
      const [asm, mac, m80, intel] = answers.map((answer) => (answer === "-" ? undefined : answer));
      const body = text.split(" | ").map((line) => (/^\w+(:| (EQU|SET|MACRO|ORG))/i.test(line) ? line : ` ${line}`));
      const source = [" ORG 100H", "TOP EQU 0FC00H", "BUF EQU 1200H", "SPOT:", ...body].join("\n");
      // ASM lacks some operators and ELSE, and passes over them in silence.
      return { text, source, dri: mac ?? (m80 === asm ? asm : undefined), m80, intel };
    });

const ANSWERS = answers("answers.tsv");

function outcome(source: string, dialect?) {
  const { ok, segments, diagnostics } = assemble(source, { dialect });
  if (ok) return segments.map(({ bytes }) => hexOf(bytes).replaceAll(" ", "")).join("");
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  return errors.every(({ remedy }) => remedy.includes("--dialect")) ? "in doubt" : errors[0].message;
}

test.each(["dri", "m80", "intel"])("in the dialect %s, we give the real assembler's bytes", (dialect) => {
  const rows = ANSWERS.filter((row) => row[dialect]);
  const results = rows.map((row) => ({
    text: row.text,
    ours: outcome(row.source, dialect),
    theirs: row[dialect],
  }));
  expect(rows.length).toBeGreaterThan(600);
  expect(results.filter(({ ours, theirs }) => ours !== theirs)).toEqual([]);
});

test("where the real assemblers agree, so do we; where they differ, we name --dialect", () => {
  const rows = ANSWERS.filter(({ dri, m80 }) => dri && m80);
  const results = rows.map(({ text, source, dri, m80 }) => ({
    text,
    ours: outcome(source),
    right: dri === m80 ? dri : "in doubt",
  }));
  expect(results.filter(({ right }) => right === "in doubt").length).toBeGreaterThan(100);
  expect(results.filter(({ ours, right }) => ours !== right)).toEqual([]);
});

test("what only one of them takes gets that one's bytes, or none", () => {
  const rows = ANSWERS.filter(({ dri, m80 }) => (dri ? !m80 : m80));
  const results = rows.map(({ text, source, dri, m80 }) => ({
    text,
    ours: outcome(dri ? source : ` ASEG\n${source}`),
    right: dri ?? m80,
  }));
  expect(results.filter(({ ours, right }) => ours !== right && /^[\dA-F]*$/.test(ours))).toEqual([]);
});

test.each([
  ["dri", /^(?:ASM and )?MAC |^The old|^Each assembler/],
  ["m80", /^M80 |^The old|^Each assembler|never closed/],
  ["intel", /Intel's assembler|^The old|^Each assembler/],
])("an oddity gets the bytes of %s, or an error that names it", (dialect, cause) => {
  const rows = answers("oddities.tsv").filter((row) => row[dialect]);
  const results = rows.map((row) => ({ text: row.text, ours: outcome(row.source, dialect), theirs: row[dialect] }));
  expect(rows.length).toBeGreaterThan(15);
  expect(results.filter(({ ours, theirs }) => ours !== theirs && !cause.test(ours))).toEqual([]);
});

test("with no dialect, an oddity gets the bytes that MAC and M80 give, or is in doubt", () => {
  const results = answers("oddities.tsv").map((row) => ({ ...row, ours: outcome(row.source) }));
  const isRight = ({ ours, dri, m80 }) => ours === (dri ?? ours) && ours === (m80 ?? ours);
  expect(results.filter((row) => row.ours !== "in doubt" && !isRight(row))).toEqual([]);
});

test.each([
  ["base .equ 1 | .db base+2*3", "07"],
  [" .org 0 | .db 1|2&2 | .end", "03"],
  ["#define DB .db | DB 1<<2+1", "08"],
])("%j may be for TASM, which works from left to right", (text, bytes) => {
  const source = lines(text);
  expect(complaints(source)).toEqual([expect.stringMatching(/^2:2 .*TASM.*parentheses.*--dialect/)]);
  expect(bytesOf(source, { dialect: "modern" })).toBe(bytes);
});

test.each([
  ["an order that TASM shares", "base .equ 1 | .db base+(2*3), 2*3+base, -1+2, 0+1*5 | .end", "07 07 01 05"],
  ["dots alone", " .org 0 | .db 1+2*3", "07"],
  ["a directive that TASM lacks", "#define N 2 | db 1+N*3", "07"],
  ["an operator that TASM lacks", "n .equ 2 | .db 1+n*3, n and 3", "07 02"],
  ["a default", ' ifndef n |n equ 2 | endif | db n, "\\n"', "02 0A"],
  ["an include guard", " ifndef seen |seen equ 1 |one: db 1 | endif |two: dw two", "01 01 00"],
  [
    "long names",
    "draw_sprite_row_left macro | db 1 | endm |draw_sprite_row_right macro | endm | draw_sprite_row_left",
    "01",
  ],
  ["a shift in an argument", "m macro p | db p | endm | m 5^1 | m 1<<2 | m 7 % 4 | m (1 + 2) ; <done!", "04 04 03 03"],
  ["spaces after commas", "put macro r, v | mvi r, v | endm | put a, 1 | irp p, <b, d> | push p | endm", "3E 01 C5 D5"],
  ["a sum that no old assembler takes", "put macro v, r | mvi r, v | endm | put 1 + 2, b", "06 03"],
  ["a product that no old assembler takes", "put macro v, w | dw v, w | endm | put 2 * 3, 1", "06 00 01 00"],
  ["a sum, and a label with no colon", "put macro v | db v | endm |top put 1 + 2", "03"],
  ["a sum, and Zilog's mnemonics", "put macro v | ld a,v | endm | put 1 + 2 | ld bc,(1)+(2)", "3E 03 01 03 00"],
  ["a sum, and an escape", 'put macro v | db v | endm | put 1 + 2 | db "\\n"', "03 0A"],
  ["a sum, and $FF", "put macro v | db v, '&v' | endm | put 1 + 2 | db $FF", "03 31 20 2B 20 32 FF"],
  ["a ^ in a macro's body", "put macro v | db v ^ 1 | endm | put 5 | dw 'GO'", "04 4F 47"],
  ["a terminal's escapes", ' DB "\\x1b", "\\e[H"', "1B 1B 5B 48"],
  ["Zilog's mnemonics after .8080", ' .8080 | ld a,0f001h/256 | db "\\n"', "3E F0 0A"],
  ["a binary argument", "put macro v | dw v | endm | put %00000010", "02 00"],
  ["an argument that holds its parameter's name", "n equ 2 |put macro n | db n | endm | put 3*n", "06"],
])("a newer source with %s needs no option", (_, source, bytes) => {
  expect(bytesOf(lines(source))).toBe(bytes);
});

test.each([
  ["a label beside ORG", "main_loop: org 100h | jmp main_loop | end", "C3 00 01"],
  ["IF NOT", "debug_on equ 1 | if not debug_on | out 2 | endif | ret", "C9"],
  ["the page of a high address", ' org 0c000h | db "a" |list: mvi h, list / 256', "61 26 C0"],
  ["an include guard round code", " ifndef math_inc |math_inc equ 1 | xra a | endif", "AF"],
  ["a parameter H", "rect_at macro w, h | db w, h, 10h | endm | rect_at 3, 4", "03 04 10"],
  ["a sum in the last argument", "MY_N EQU 16 |PUT MACRO V | MVI A,V | ENDM | PUT MY_N + 1", "3E 11"],
  ["a sum in the first argument", "MY_N EQU 16 |PUT MACRO V, W | DW V, W | ENDM | PUT MY_N + 1, 2", "11 00 02 00"],
  ["a space before IRPC's text", " IRPC R, BC | INR R | ENDM |THE_END: RET", "04 0C C9"],
  ["a ^ in an argument", "set_mask macro v | db v | endm | set_mask 5 ^ 1", "04"],
])("%s gets a warning in a source that looks newer, and is in doubt in one laid out for M80", (_, text, bytes) => {
  const source = lines(text);
  const assembly = assemble(source);
  expect(hexOf(assembly.bytes)).toBe(bytes);
  expect(assembly.diagnostics).toMatchObject([
    { severity: "warning", message: expect.stringMatching(/with newer assemblers, but .* with Microsoft's M80/) },
  ]);
  expect(outcome(` aseg\n${source}`)).toBe("in doubt");
});

test("a source that looks newer is still M80's if only M80 takes it", () => {
  expect(hexOf(assemble(lines("put_two macro v, w | db v, w | endm | put_two 1 2")).bytes)).toBe("01 02");
});

test.each([
  ["put macro v | db v | endm | put 1 + ofset", "ofset"],
  ["PUT_ONE MACRO V | DB V | ENDM | PUT_ONE 1 + 300", "does not fit"],
  [" nop | irpc r, bc | mvx r, 0 | endm", "mvx"],
])("the mistake in %j is not hidden by M80's throwing it away", (source, cause) => {
  expect(complaints(lines(source))).toEqual([expect.stringContaining(cause)]);
  expect(assemble(lines(source)).ok).toBe(false);
});

test.each([
  ["m macro | db 1 | endm | m \\ nop", "No statement may follow"],
  ["m macro | db 1 | endm | m ! db 0x10", "No statement may follow"],
  [" rept 2 ! nop | db 1 | endm", "No statement may follow"],
  ["m macro p | db p | endm | m <1", "never closed"],
  ["m macro p,p | db p | endm", "Two parameters"],
  [" if2 | nop | endif |x: dw x", "different values in M80's two passes"],
])("%j is refused", (source, cause) => {
  expect(complaints(lines(source), { dialect: "modern" })).toEqual([expect.stringContaining(cause)]);
});

test("with M80's directives, a space in an argument is in doubt", () => {
  expect(complaints(lines(" .8080 |m macro p | db p | endm | m 1 + 2")).at(-1)).toMatch(/a space ends.*--dialect/);
});

test("an argument that was left out is 0 only once M80 is named", () => {
  const source = lines("put macro p | dw p | endm | put");
  expect(complaints(source)).toEqual([expect.stringMatching(/^4:2 A value is missing.*--dialect m80/)]);
  expect(bytesOf(source, { dialect: "m80" })).toBe("00 00");
});

test("a doubt gives both results, the reason, the option and the line", () => {
  expect(complaints(lines(" nop | dw 'GO'"))).toEqual([
    `2:2 This line gives 47 4F with Digital Research's ASM and MAC, but 4F 47 with Microsoft's M80. They differ on the order of two letters in a word. Say whose source this is: --dialect dri or --dialect m80, or add the line "; dialect: dri" or "; dialect: m80" to it.`,
  ]);
  expect(complaints(lines(" jmp x | if 2 | db 1 | endif |x: ret"))).toEqual([
    expect.stringMatching(/^2:2 Line 3 gives nothing with .* but 01 with .* IF takes an even number/),
  ]);
});

test.each([
  ["dri", "47 4F AF 3C"],
  ["m80", "4F 47 AF"],
  ["intel", "4F 47 AF"],
  ["modern", "4F 47 AF"],
])("the option or the line says %s, and the option wins", (dialect, bytes) => {
  const source = lines(" dw 'GO' | xra a ;clear it! inr a");
  expect(bytesOf(source, { dialect })).toBe(bytes);
  expect(bytesOf(`${source}\r\n ; Dialect: ${dialect.toUpperCase()}\r\n`)).toBe(bytes);
  expect(bytesOf(`; dialect: dri\n${source}`, { dialect })).toBe(bytes);
});

test("an unknown dialect is a Problem", () => {
  expect(() => assemble(" nop", { dialect: "tasm" })).toThrow(Problem);
});

test.each([
  ["a ! between statements", " nop! nop | dw 'GO'", "00 00 47 4F"],
  ["a $ in a number", " db 1$0 | dw 'GO'", "0A 47 4F"],
  ["M80's directives", " .xlist | dw 'GO' | if not 1 | db 1 | endif", "4F 47 01"],
  ["Intel's control lines", "$ TITLE ('A (B)') NOLIST |$NOGEN | dw $,$ | mvi a,(mov a,b)", "00 00 00 00 3E 78"],
  ["double quotes", ` dw "GO",0f001h/256 | db "\\n"`, "4F 47 F0 00 0A"],
  ["an underscore", "my_n equ 2 | if my_n | db high 1234h+1 | endif", "13"],
  ["C's numbers", " dw 0x10*0x2000/4, (0-7)/2", "00 80 FD FF"],
  ["a number of over 16 bits", "clock equ 2000000 | dw clock/9600", "D0 00"],
  ["a comment that DRI's assemblers would refuse", " dw 'GO' ; careful! call this first", "4F 47"],
  ["nothing, where the bytes do not depend on it", "unused equ 'GO' | db 0f000h/256 ; done!", "F0"],
])("%s shows enough", (_, source, bytes) => {
  expect(bytesOf(lines(source))).toBe(bytes);
});

test.each([
  "my_top equ 0fc00h | dw (my_top+500h) shr 8",
  "put macro v | db v | endm | put 1 + 2",
  "MY_N EQU 1 | DW 0F000H/2",
  " defw 0f000h/2 | end",
  " .8080 | db 0f001h/256",
  ` nop! db "a" | dw 'GO'`,
])("%j may be for an old assembler or a new one", (source) => expect(outcome(lines(source))).toBe("in doubt"));

test("where only newer assemblers differ, a warning says so", () => {
  const { bytes, diagnostics } = assemble(" dw 1000*70/50");
  expect(hexOf(bytes)).toBe("59 00");
  expect(diagnostics).toMatchObject([{ severity: "warning", message: expect.stringContaining("78 05 with newer") }]);
});

test("a likely slip is taken as the old assemblers take it only once one is named", () => {
  const source = lines(" mvi a,b | mov 1,2 | db -200");
  expect(complaints(source)).toHaveLength(3);
  expect(bytesOf(source, { dialect: "m80" })).toBe("3E 00 4A 38");
});
