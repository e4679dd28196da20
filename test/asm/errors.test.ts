import fc from "fast-check";
import { expect, test } from "vitest";
import { assemble } from "../../src/asm/assemble.ts";
import { formatDiagnostic } from "../../src/asm/diagnostics.ts";
import { fuzz } from "../support/fuzz.ts";
import { complaints, hexOf, lines } from "./support.ts";

const ASSEMBLE = ["src/asm/assemble.ts", "assemble"];

test.each([
  [" mvi a,256", /^1:8 .*256.*does not fit in a byte/],
  [" db 1,-257", /^1:7 .*byte/],
  [" lxi h,10000h", /^1:8 .*16 bits/],
  [" rst 8", /^1:6 .*0 to 7/],
  [" ds -1", /^1:5 .*out of range/],
  [" db 1/0", /division by zero/],
  [" db 12a", /"12a" is not a number/],
  [" mvi a,ffh", /write 0ffH/],
  [" jmp 1+nowhere", /^1:8 "nowhere" is not defined/],
  [" jmp sub", /"sub" is not defined/],
  ["a1: nop |.x: nop |a2: jmp .x |a3: |.x:", /^3:9 ".x" is not defined/],
  ["a1: nop |@x: nop |a2: jmp @x |a3: |@x:", /^3:9 "@x" is not defined/],
  [" mvi a,-200", /^1:8 .*-200 does not fit in a byte/],
  [" db 100-300", /does not fit in a byte/],
  ["s equ 'abc' | lxi h,s", /"s" is a string/],
  ["s equ 'abc' |s equ 'xyz'", /already defined/],
  [" db 70000 dup 0", /out of range/],
  [" incbin source.asm", /as text, not bytes/],
  ["#pragma once", /"#pragma" is not an instruction/],
  [" mvi a,b", /register/],
  [" mov a,5", /MVI loads a number/],
  [" mov m,m", /not M, M/],
  [" push sp", /PUSH B\|D\|H\|PSW/],
  [" ldax h", /LDAX B\|D\./],
  [" mvi a", /Write MVI .*byte/],
  [" nop 1", /no operand/],
  [" db 1,,2", /value is missing/],
  [" db 'open", /never closed/],
  [" db (1", /never closed/],
  [" db 'é'", /not an ASCII/],
  [" dw 'abc'", /at most two/],
  [" db 1 2", /^1:7 "2" was not expected/],
  [" db 1 == 1 & 2 == 2", /parentheses/],
  [" mvu a,1", /^1:2 "mvu" is not an instruction/],
  ["x: nop |x: nop", /^2:1 "x" is already defined, at source.asm:1/],
  ["x equ 1 |x set 2", /already defined/],
  ["$2: jmp $2", /read as a number/],
  ["p equ q |q equ p | db p", /depends on itself/],
  [" if x eq 0 | nop | endif |x:", /still changing/],
  [" if 1 | nop", /^1:2 .*ENDIF/],
  [" else", /no IF/],
  ["m macro | nop", /^1:3 .*ENDM/],
  [" endm", /outside any macro/],
  [" include gone.asm", /Cannot find "gone.asm"/],
  [" assert 1 > 2, 'too big'", /too big/],
  [" org 0ffffh | jmp 0", /^2:2 .*overflows/],
  [" sprite | ## | # | ends", /^3:2 .*as wide/],
  ["t macro v | mvi a,v | endm | nop |  t 300", /^5:3 .*source.asm:2 became "mvi a,300"/],
  [" extrn x | call x", /relocatable/],
  [" cseg | ret", /relocatable/],
  [" call x##", /relocatable/],
  [" db peek(x) |x: db 1", /only looks back/],
  [" db (1/0) lt 2", /division by zero/],
  [" jmp later | call later | .end |later: ret", /^3:2 This END comes before line 4, which defines "later"/],
  [" .area CODE (REL) | .globl other | call other", /needs a linker/],
  [' .db "\ufffd\ufffd",0', /8-bit encoding/],
  [" ld b,(5)", /LD cannot take/],
  [" mov a,b | ld a,b | jp 0", /^3:2 JP is jump if plus to Intel, but JMP to Zilog/],
  [" if 2 | call typo | endif | ret", /"typo" is not defined/],
  [" rim", /8085/],
  ["n\0o\0p\0", /UTF-16/],
  ...[
    "ld a,(ix+1)",
    "ld bc,(5)",
    "ld (5),sp",
    "ld a,i",
    "sbc hl,de",
    "ex af,af'",
    "cp (iy)",
    "out (c),a",
    "jr $",
    "djnz $",
    "jp (ix)",
    "add ix,bc",
    "in a,(c)",
    "push ix",
    "rlc b",
    "cpi",
    "set 1,a",
    "ldir",
    "exx",
  ].flatMap((z80) => [z80, ` ${z80}`].map((source) => [source, /Z80/])),

  ["m macro | m | endm | m", /nested more than 200/],
  [" include source.asm", /nested more than 200/],
  [" rept 65535 | rept 65535 | endm | endm", /300,000 lines/],
  ["m macro x | m x&x | endm | m a", /line is longer/],
  [` db ${"(".repeat(5000)}`, /over 1000 parts/],
])("%j is one error", (source, pattern) => {
  expect(complaints(lines(source))).toEqual([expect.stringMatching(pattern)]);
  expect(assemble(lines(source))).toMatchObject({ ok: false, bytes: new Uint8Array() });
});

test("one run reports every error, once, and none that merely follows from another", () => {
  const source = lines("size equ oops | mvi a,size | frob | rept 9 | db 999 | endm | jmp later |later: mov a");
  expect(complaints(source).map((text) => text.split(" ")[0])).toEqual(["1:10", "3:2", "5:5", "8:12"]);
});

test("a missing include or an unclosed block does not hide the other errors", () => {
  expect(complaints(lines(" frob | include gone | db 999 | rept 2"))).toHaveLength(4);
});

test("an error shows its place, its line and what to do, and cannot drive the terminal", () => {
  const [diagnostic] = assemble("\tmvi\ta,300 ;\x1b[2J", { file: "game.asm" }).diagnostics;
  expect(formatDiagnostic(diagnostic).split("\n")).toEqual([
    "game.asm:1:8: error: The value 300 (0x12C) does not fit in a byte.",
    "  \tmvi\ta,300 ;\ufffd[2J",
    "  \t   \t  ^^^",
    "  Use LOW or HIGH to take one byte.",
  ]);
});

test("bytes outside the ROM are an error, but space reserved there is not", () => {
  const rom = [[0, 3]] as const;
  expect(complaints(lines(" jmp 0 | nop | org 2000h | ds 9"), { rom })).toEqual([]);
  expect(complaints(lines(" jmp 0 | jmp 0 | nop"), { rom })).toEqual([
    expect.stringMatching(/^2:2 .*0x0000-0x0003.*0x0005/),
  ]);
});

test("later bytes win over earlier ones, with one warning for the stretch", () => {
  const { ok, bytes, diagnostics } = assemble(lines(" db 1,2,3,4 | org 1 | db 8 | db 9"));
  expect([ok, hexOf(bytes)]).toEqual([true, "01 08 09 04"]);
  expect(diagnostics).toMatchObject([{ severity: "warning", line: 3 }]);
});

test("among instructions in column 1, a misspelt one is not taken for a label in silence", () => {
  expect(complaints(lines("nop |rett |done:"))).toEqual([expect.stringMatching(/^2:1 "rett" is taken for a label/)]);
  expect(complaints(lines(" nop |done"))).toEqual([]);
});

test("a local label that is taken from under another label gets a warning", () => {
  const { bytes, diagnostics } = assemble(lines("a1: jmp .x |a2: nop |.x: nop |a3: jmp .x"));
  expect(hexOf(bytes)).toBe("C3 04 00 00 00 C3 04 00");
  expect(diagnostics).toMatchObject(
    [1, 4].map((line) => ({ severity: "warning", line, message: expect.stringContaining("a2.x") })),
  );
});

test("any jumble of words gives bytes or errors that point into the source", async () => {
  const words =
    `mvi mov jmp rst push db dw ds dc org equ set if else endif ifb ifidn macro endm rept irp irpc local exitm
    sprite ends include end align .phase dseg public assert .radix .comment incbin dup ? nul a m sp x x: y .z .z: constructor __proto__ $
    0 1 9 300 0ffffh 'a' ' " , , ( ) < > [ & % ! + - * / << not high # ; \\ é`.split(/\s+/);
  const line = fc.array(fc.constantFrom(...words, "", ""), { maxLength: 5 }).map((parts) => parts.join(" "));
  const anyLine = fc.oneof({ weight: 9, arbitrary: line }, { weight: 1, arbitrary: fc.string() });
  const source = fc.array(anyLine).map((all) => all.join("\n"));
  const calls = await fuzz(ASSEMBLE, fc.tuple(source, fc.constant({ listing: true })));
  expect(calls).toHaveLength(2000);
  for (const { args, result } of calls) {
    expect(result.ok).toBe(result.diagnostics.every(({ severity }) => severity === "warning"));
    for (const { line, column, text } of result.diagnostics) {
      expect([text, column > 0, column <= text.length + 1]).toEqual([args[0].split("\n")[line - 1], true, true]);
    }
  }
});

test("a source that never ends, or a huge line, is refused within the caps", async () => {
  const sources = [
    " rept 65535 | rept 65535 | endm | endm",
    "n set 0 | rept 65535 | rept 65535 |n set n+1 | endm | endm",
    " rept 65535 | rept 65535 | org 0 | mvi a,later | endm | endm |later:",
    " rept 65535 | rept 65535 | org 0 | ds 65535,1 | endm | endm",
    "m macro n | local x |x: | if n | m %n-1 | m %n-1 | endif | endm | m 60",
    "m macro | m | m | endm | m",
    " rept 65535 | rept 65535 | org 0 | db 65535 dup 1 | endm | endm",
    `#define a x x${" |#define a a a".repeat(40)}`,
    `#define f(x) x+x | db ${"f(".repeat(20_000)}`,
    ...["(", "'a", "a ", "a,b", "!a", "&", "<"].map((text) => `m macro a | db ${text.repeat(50_000)}" | endm | m 1`),
  ];
  const calls = await fuzz(
    ASSEMBLE,
    sources.map((source) => [lines(source)]),
  );
  expect(calls.map(({ result }) => result.ok)).toEqual(sources.map(() => false));
});

test.each([
  [" org 1A7FH | jp 1A8BH", "F2 8B 1A", /^2:2 JP is jump if plus to Intel, but JMP to Zilog.*\.8080.*\.Z80/],
  [" cp $05", "F4 05 00", /^1:2 CP is call if plus to Intel, but CPI to Zilog/],
  [" nop | call 5 | jp 0 | ret", "00 CD 05 00 F2 00 00 C9", /^3:2 JP is/],
])("where nothing tells whose mnemonics %j has, it gets Intel's bytes and a warning", (source, bytes, warning) => {
  expect(hexOf(assemble(lines(source)).bytes)).toBe(bytes);
  expect(complaints(lines(source))).toEqual([expect.stringMatching(warning)]);
});

test.each([" .8080 | jp 0", " .z80 | jp 0", " jp 0 | ora a", " jp 0 | or a", " jp 0 | push psw", " cp 5 | add m"])(
  "%j tells whose mnemonics it has",
  (source) => {
    expect(complaints(lines(source))).toEqual([]);
  },
);
