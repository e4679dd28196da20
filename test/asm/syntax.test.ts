import { expect, test } from "vitest";
import { assemble } from "../../src/asm/assemble.ts";
import { disassemble } from "../../src/cpu/disassembly.ts";
import { OPCODES } from "../../src/cpu/opcodes.ts";
import { bytesOf, complaints, hexOf, lines } from "./support.ts";

/** Opcodes 00 to 3F and C0 to FF in order, from Intel's chart. A dash is an undocumented one. */
const CHART = `
NOP;LXI B,w;STAX B;INX B;INR B;DCR B;MVI B,b;RLC;-;DAD B;LDAX B;DCX B;INR C;DCR C;MVI C,b;RRC
-;LXI D,w;STAX D;INX D;INR D;DCR D;MVI D,b;RAL;-;DAD D;LDAX D;DCX D;INR E;DCR E;MVI E,b;RAR
-;LXI H,w;SHLD w;INX H;INR H;DCR H;MVI H,b;DAA;-;DAD H;LHLD w;DCX H;INR L;DCR L;MVI L,b;CMA
-;LXI SP,w;STA w;INX SP;INR M;DCR M;MVI M,b;STC;-;DAD SP;LDA w;DCX SP;INR A;DCR A;MVI A,b;CMC
RNZ;POP B;JNZ w;JMP w;CNZ w;PUSH B;ADI b;RST 0;RZ;RET;JZ w;-;CZ w;CALL w;ACI b;RST 1
RNC;POP D;JNC w;OUT b;CNC w;PUSH D;SUI b;RST 2;RC;-;JC w;IN b;CC w;-;SBI b;RST 3
RPO;POP H;JPO w;XTHL;CPO w;PUSH H;ANI b;RST 4;RPE;PCHL;JPE w;XCHG;CPE w;-;XRI b;RST 5
RP;POP PSW;JP w;DI;CP w;PUSH PSW;ORI b;RST 6;RM;SPHL;JM w;EI;CM w;-;CPI b;RST 7`;

test("every documented instruction has the opcode of Intel's chart", () => {
  const registers = [..."BCDEHLMA"];
  const moves = registers.flatMap((to) => registers.map((from) => `MOV ${to},${from}`.replace("MOV M,M", "HLT")));
  const sums = "ADD ADC SUB SBB ANA XRA ORA CMP"
    .split(" ")
    .flatMap((name) => registers.map((from) => `${name} ${from}`));
  const chart = CHART.trim()
    .split(/[;\n]/)
    .toSpliced(64, 0, ...moves, ...sums);
  expect(chart).toHaveLength(256);
  chart.forEach((form, code) => {
    const operand = { b: [0x12], w: [0x56, 0x34] }[form.at(-1)] ?? [];
    if (form !== "-")
      expect(bytesOf(`.8080\n${form.replace("b", "12H").replace("w", "3456H")}`), form).toBe(hexOf([code, ...operand]));
  });
});

test.each([
  [
    "numbers",
    " db 255,0FFH,$FF,0xFF,x'FF',255D,377Q,377O,0o377,11111111B,0b11111111,%11111111,1111$1111b",
    "FF ".repeat(13).trim(),
  ],
  ["hex that looks like binary", " db 0B1H,0BH,1BH", "B1 0B 1B"],
  ["a radix", " .radix 16 | db 10,0FF | .radix 10 | db 10", "10 FF 0A"],
  ["characters", ` mvi a,'''' | cpi ';' | db ',', "a""b", 'A'+80H, '' | dw 'AB'`, "3E 27 FE 3B 2C 61 22 62 C1 42 41"],
  ["escapes", String.raw` db "a\r\n\x80\q", '\', 'c\n' | cpi '\n'`, "61 0D 0A 80 5C 71 5C 63 5C 6E FE 0A"],
  [
    "labels in every style",
    "a1 nop |a2: nop |  a3: nop |  a4 nop |a5:: nop |a6 |a7:nop | dw a1,a2,a3,a4,a5,a6,a7",
    "00 00 00 00 00 00 00 00 01 00 02 00 03 00 04 00 05 00 05 00",
  ],
  ["operations in column 1", "org 1 |mvi a,1 |jmp end |end: ret |db 2 |end", "3E 01 C3 06 00 C9 02"],
  ["directives with a dot or hash", ".org 5 |x .equ 3 |#if x | .db x |#endif |.word $", "03 06 00"],
  [
    "labels spelt like operations",
    "daa: ret |out push b |list ret |pchl pchl |error |low: dw daa,out,list,pchl,error,low",
    "C9 C5 C9 E9 00 00 01 00 02 00 03 00 04 00 04 00",
  ],
  ["Digital Research's habits", "100 a$b: nop! mvi a,1 ! x: jmp ab |* comment | dw x", "00 3E 01 C3 00 00 03 00"],
  ["local labels", "one: jmp .x |.x: nop |two: jmp .x |.x jmp one.x", "C3 03 00 00 C3 07 00 C3 03 00"],
  [
    "@ labels, local or not",
    "one: jmp @x |@x: nop |two: jmp @x |@x: jmp @far |three: |@far:",
    "C3 03 00 00 C3 07 00 C3 0A 00",
  ],
  ["forward references", " db a1 | ds n | org far | db 2 |a1 equ a2+1 |a2 equ n*2 |n equ 1 |far equ 3", "03 00 00 02"],
  ["a forward reference in IF", " if big | nop | endif | dw here |here: |big equ 1", "00 03 00"],
  ["SET", "v set 1 | db v |v defl v+1 | db v |v = v*3 | db v", "01 02 06"],
  ["names for registers", "count equ b |ptr equ h | mov a,count | inx ptr | push de | pop a", "78 23 D5 F1"],
  ["mnemonics as values", " mvi a,jmp | db (ret)", "3E C3 C9"],
  ["negative values", " db -1,-128,not 80h,0ffffh | dw -1,-32768", "FF 80 7F FF FF FF 00 80"],
  [
    "Intel's truth",
    "; dialect: intel |t equ 0ffffh |f equ not t | db f, t eq (not f), -1 gt 1, not (1 eq 1) | if not 1 | db 9 | endif",
    "00 FF FF 00",
  ],
  [
    "Intel's precedence",
    "; dialect: intel | db 1+2*3, 1 shl 3+1, high 1234h+1, 1 or 2 and 0, not 0 and 5, 7 mod 4, -7/2",
    "07 09 13 01 05 03 FD",
  ],
  ["the present address", " org 10h | dw $,$ | jmp * | db $-10h", "10 00 12 00 C3 14 00 07"],
  ["conditions", " if 0 | if 1 | db 1 | else | db 2 | endif | junk here | elseif 1 | db 3 | else | db 4 | endif", "03"],
  ["IFDEF", "x equ 0 | ifdef x | db 1 | endif | ifndef y | db 2 | endif |y:", "01 02"],
  ["space", " db 1 | ds 2 | ds 2,7 | align 4,9 | dc 'ab' | ds 100", "01 00 00 07 07 09 09 09 61 E2"],
  ["sections", " dseg | org 2000h | cseg | org 0 | lda x | dseg | ds 1 |x: ds 1 | cseg | ret", "3A 01 20 C9"],
  ["PHASE", " nop | .phase 8000h |x: jmp x | .dephase | dw $", "00 C3 00 80 04 00"],
  ["PEEK, and brackets that only group", "t: db 5,6 | db peek(t+1)*2, [t+1]*2", "05 06 0C 02"],
  ["statements joined with a backslash", String.raw` dad h\ jnc $+4 \ x: dad b\db '\'`, "29 D2 05 00 09 5C"],
  ["a dot as the present address", " nop | jnz .-1", "00 C2 00 00"],
  ["an indented label spelt like a listing control", "  space db 1 |  page db 2 | title in and out", "01 02"],
  ["masks made with NOT", "m equ not 80h | ani m | ani not (256-1) | ani low -200", "E6 7F E6 00 E6 38"],
  ["MOD of a negative number", "; dialect: modern | db (0-5) mod 16", "0B"],
  [
    "DUP",
    " db 2 dup 7, 1+1 dup (1,'a'), ' dup ', 0 dup 9 | dw 2 dup(1)",
    "07 07 01 61 01 61 20 64 75 70 20 01 00 01 00",
  ],
  ["space reserved with ?", " db 1 | db ? | dw 2 dup (?) | db 2 | dw ?", "01 00 00 00 00 00 02"],
  [
    "names for strings",
    "; dialect: modern | db a3,a2,x |x: dw a2 |a3 equ 'abc' |a2 equ '17'",
    "61 62 63 31 37 06 37 31",
  ],
  ["PORT, and other tools' settings", " .project a.rom | .tape x | cpu '8085.TBL' |io port 10h | in io", "DB 10"],
  [
    "#define",
    "#define EQU .equ |#define N 2 ; two |#define twice(x) inr x\\ inr x |#define sum(p,q) (p+q+N) |v equ N | twice(b) | db v,'N',sum(1,sum(1,1)),N&1",
    "04 04 02 4E 07 00",
  ],
  ["#ifdef and #undef", "#define ON |#ifdef ON | db 1 |#endif |#undef ON |#ifndef ON | db 2 |#endif", "01 02"],
  ["$ in a list", " org 100h |spot: db 7,$-spot,$-spot | dw $,$", "07 01 02 03 01 05 01"],
  ["B and D as digits", " .radix 16 | db 0D,0A,1B,0b1", "0D 0A 1B B1"],
  ["a ! at the end", " push b! pop d! | ret", "C5 D1 C9"],
  ["a ! after EQU", "upper equ d! lower equ e | mov upper,lower", "53"],
  ["a ! in a comment, where others join statements", " nop! xra a ;clear it! inr a | ret ; done!", "00 AF 3C C9"],
  ["the same label twice at one address", "twice: |twice: ret", "C9"],
  ["a backslash as a value", String.raw` mvi a,'\\' | mvi a,'\'`, "3E 5C 3E 5C"],
  ["a first line for the shell", "#!/bin/zasm --asm8080 | ret", "C9"],
  ["hi() and lo()", " org 1234h |hi: mvi h,hi(hi) | mvi l,lo(hi)+1", "26 12 2E 35"],
  ["a parenthesis in a #define's string", '#define TEXT(s) .DB s | TEXT("x)y")', "78 29 79"],
  ["Zilog's mnemonics, declared", " cpu 8080 | z80syntax exclusive | ld a,5 | jp 0", "3E 05 C3 00 00"],
  ["Zilog's JP, CP and SUB, shown only later", " jp x | cp 1 | sub 2 | rst 8 |x: or a", "C3 08 00 FE 01 D6 02 CF B7"],
  ["Zilog's JP, shown only by a pair's name", " jp 1 | push af", "C3 01 00 F5"],
  ["Intel's JP, beside a pair's full name", " push hl | jp 1 | ora a", "E5 F2 01 00 B7"],
  ["Intel's JP and CP", " jp 1 | cp 2 | ora a", "F2 01 00 F4 02 00 B7"],
  [
    "a mix, declared",
    " .8080 | sbc a | adc 0 | ora a | jp 1 | .z80 | jp 1 | .8080 | cp 1",
    "9F CE 00 B7 F2 01 00 C3 01 00 F4 01 00",
  ],
  [
    "Zilog's parentheses",
    " ld a,(1+2) | ld a,(1)+(2) | ld hl,( 4 ) | and (1) | ld ( hl ),')'",
    "3A 03 00 3E 03 2A 04 00 E6 01 36 29",
  ],
  [
    "labels and operands spelt like Zilog's words",
    "halt hlt |dec db 1 |space equ 32 | or space | dw halt,dec",
    "76 01 F6 20 00 00 01 00",
  ],
  ["END", " nop | end | junk", "00"],
  ["a block comment", " .comment * one |two * | nop", "00"],
  ["sprites", "s: sprite |  #. .#  |  ## .. | ends | db s.width,s.height", "03 01 00 02 02 02"],
  ["a tall sprite", ` sprite |#${" |.".repeat(7)} |# | ends`, "01 01"],

  ["a macro", "put macro r,v | mvi r,v ; r | endm | put b,1 | put c,','", "06 01 0E 2C"],
  ["pasting", "t macro c |go&c: j&c go&c | db '&c', 'c', 0x0 | endm | t z", "CA 00 00 7A 63 00"],
  [
    "LOCAL",
    "w macro | local x |x: jmp x | endm |top: w | w | jmp .y |.y: dw top.y",
    "C3 00 00 C3 03 00 C3 09 00 09 00",
  ],
  ["a list as one argument", "t macro x,y | db x | db y | endm | t <1,2>,(3+4)", "01 02 07"],
  ["a value as an argument", "t macro x | db '&X' | endm | t %2+3", "35"],
  ["REPT, nested", "n set 0 | rept 2 | rept 2 |n set n+1 | db n | endm | endm | rept 0 | db 9 | endm", "01 02 03 04"],
  ["IRP and IRPC", " irp r,<b,d> | push r | endm | irpc c,XY | db '&C' | endm", "C5 D5 58 59"],
  ["recursion and EXITM", "t macro n | if n eq 0 | exitm | endif | db n | t %n-1 | endm | t 3", "03 02 01"],
  ["missing arguments", "t macro x | ifb <x> | db 1 | endif | if not nul x | db x | endif | endm | t | t 5", "01 05"],
  ["a macro that makes a macro", "mk macro name,v |name macro | db v | endm | endm | mk five,5 | five", "05"],
  ["a macro in place of an instruction", "nop macro | db 8 | endm | nop", "08"],
  ["a sprite as an argument", "t macro p | db p.width | endm |s: sprite | ## | ends | t s", "01 01 02"],
])("%s", (_, source, bytes) => {
  expect(bytesOf(lines(source))).toBe(bytes);
});

test("every instruction assembles from the Zilog text that the disassembler prints", () => {
  for (const { code, size } of OPCODES.filter(({ documented }) => documented)) {
    const bytes = [code, 0x34, 0xa2].slice(0, size);
    const { text } = disassemble((address) => bytes[address], 0, { syntax: "z80" });
    expect(bytesOf(` ${text}\n ld a,b`), text).toBe(hexOf([...bytes, 0x78]));
  }
});

test("an address in square brackets is not taken for a number", () => {
  expect(assemble(" ld hl,[1234h]").diagnostics[0].message).toMatch(/^Square brackets/);
});

test("sums wrap at 16 bits, and space may be reserved past the top", () => {
  const wrapping =
    "top equ 0fc00h |buf equ 1200h | dw (top+500h) shr 8,(buf-top)/256,(top+400h) eq 0 | if top+400h | db 1 | endif";
  expect(hexOf(assemble(lines(wrapping)).bytes)).toBe("01 00 16 00 FF FF");
  const { origin, bytes } = assemble(lines(" org 0fffeh | dw 1234h |spare: ds 16"));
  expect([origin, hexOf(bytes)]).toEqual([0xfffe, "34 12"]);
});

test("line ends, a byte-order mark, letter case, blank lines and Ctrl-Z change nothing", () => {
  const source = lines(
    "Twice macro X | db X,x | endm |Start:\tmvi a,0ffh ; it's |.loop: jnz .LOOP | twice low START | jmp start",
  );
  for (const variant of [
    source.replaceAll("\n", "\r\n"),
    source.replaceAll("\n", "\r"),
    source.replaceAll("\n", "  \n\n\f\n"),
    `\ufeff${source}`,
    source.toUpperCase(),
    source.toLowerCase(),
    `${source}\r\n\x1a\x1aleft over\0`,
  ]) {
    expect(bytesOf(variant)).toBe("3E FF C2 02 00 00 00 C3 00 00");
  }
});

test("includes are found from the file that names them, and their lines are mapped", () => {
  const files = { "game/parts/a.asm": " include ../b\n db 1", "game/b.asm": "\nx: mvi a,2" };
  const { bytes, lines, symbols } = assemble(' include "parts\\a.asm"\n jmp x', {
    file: "game/main.asm",
    read: (path) => files[path],
  });
  expect(hexOf(bytes)).toBe("3E 02 01 C3 00 00");
  expect(symbols).toEqual([{ name: "x", value: 0, kind: "label" }]);
  expect(lines).toEqual([
    { address: 0, size: 2, file: "game/b.asm", line: 2, code: true },
    { address: 2, size: 1, file: "game/parts/a.asm", line: 2, code: false },
    { address: 3, size: 3, file: "game/main.asm", line: 2, code: true },
  ]);
});

test("INCBIN takes a file's bytes, or a part of them, and INCLUDE takes bytes as text", () => {
  const files = { "art.bin": Uint8Array.of(0, 0x1a, 0xff, 0x0d), "more.asm": Buffer.from("\ufeff db 9") };
  const source = lines(' incbin "art.bin" | incbin art.bin,2 | binclude "art.bin",1,1 | include more');
  expect(bytesOf(source, { read: (path) => files[path] })).toBe("00 1A FF 0D FF 0D 1A 09");
});

test("a long chain of forward references resolves", () => {
  const chain = Array.from({ length: 5000 }, (_, index) => `s${index} equ s${index + 1}+1`);
  expect(bytesOf([" dw s0", ...chain, "s5000 equ 0"].join("\n"))).toBe("88 13");
});

test.for([
  [" lxi h,after |buf: .space 16 |after: .byte 1", `21 13 00 ${"00 ".repeat(16)}01`],
  [" nop | .space 4,0xff | ret", "00 FF FF FF FF C9"],
  [" NOP | SPACE 4,10 | space | PAGE 60 | .page | RET", "00 C9"],
  [" nop | .name db 1 |.list db -1 | .page ds 1 | ret", "00 01 FF 00 C9"],
])("no bytes are taken for a listing control in %j", ([source, bytes]) => {
  expect(bytesOf(lines(source))).toBe(bytes);
});

// The bytes are those of the C standard's table of escapes.
test.for([
  [String.raw`"\033[2J$"`, "1B 5B 32 4A 24"],
  [String.raw`"\007\7\33\177\377\1011\08"`, "07 07 1B 7F FF 41 31 00 38"],
  [String.raw`"\a\b\f\v\e\?\'\\033"`, "07 08 0C 0B 1B 3F 27 5C 30 33 33"],
  [String.raw`"\x7!\x1bA\u001b"`, "07 21 1B 41 1B"],
  [String.raw`'\033','\x1b','\v','\"'`, "1B 1B 0B 22"],
  [String.raw`"\8\x\user",'\1\2','\'''`, "5C 38 5C 78 5C 75 73 65 72 5C 31 5C 32 5C 27"],
])("the escapes of %s are C's", ([operands, bytes]) => {
  expect(bytesOf(` .db ${operands}`)).toBe(bytes);
});

test.for(["dri", "m80", "intel"])("to %s a backslash before digits is a character", (dialect) => {
  expect(bytesOf(String.raw` DB '\033'`, { dialect })).toBe("5C 30 33 33");
});

test.for([
  ["BUF: SPACE 16", "Write DS"],
  ["buf: | space 16", "Write DS"],
  [String.raw` .db "\400"`, "no byte"],
  [String.raw` .db "\u00e9"`, "no byte"],
  [String.raw` .db "say \"; twice"`, "twice"],
])("%j is refused", ([source, cause]) => {
  expect(complaints(lines(source))).toEqual([expect.stringContaining(cause)]);
});
