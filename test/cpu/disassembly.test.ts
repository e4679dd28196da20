import { expect, test } from "vitest";
import { disassemble } from "../../src/cpu/disassembly.ts";

const text = (bytes: number[], options = {}) => disassemble((address) => bytes[address], 0, options).text;

test.each([
  [[0x7e], "MOV A,M", "LD A,(HL)"],
  [[0x36, 0xf0], "MVI M,0F0H", "LD (HL),0F0H"],
  [[0x31, 0x00, 0x24], "LXI SP,2400H", "LD SP,2400H"],
  [[0x22, 0x34, 0x12], "SHLD 1234H", "LD (1234H),HL"],
  [[0x1a], "LDAX D", "LD A,(DE)"],
  [[0x09], "DAD B", "ADD HL,BC"],
  [[0x9b], "SBB E", "SBC A,E"],
  [[0xf2, 0x05, 0x00], "JP 0005H", "JP P,0005H"],
  [[0xd8], "RC", "RET C"],
  [[0xd7], "RST 2", "RST 10H"],
  [[0xf5], "PUSH PSW", "PUSH AF"],
  [[0xd3, 0x06], "OUT 06H", "OUT (06H),A"],
  [[0xe3], "XTHL", "EX (SP),HL"],
])("%j is %s, or %s", (bytes, intel, z80) => {
  expect([text(bytes), text(bytes, { syntax: "z80" })]).toEqual([intel, z80]);
});

test("names stand for words but not for bytes, and operands wrap at 0xFFFF", () => {
  const nameOf = (address: number) => (address === 5 ? "print1" : undefined);
  expect(text([0xcd, 5, 0], { nameOf, syntax: "z80" })).toBe("CALL print1");
  expect(text([0x3e, 5], { nameOf })).toBe("MVI A,05H");
  expect(disassemble((address) => (address === 0xffff ? 0xc3 : address + 1), 0xffff).text).toBe("JMP 0201H");
});
