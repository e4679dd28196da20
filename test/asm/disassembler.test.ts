import fc from "fast-check";
import { expect, test } from "vitest";
import { assemble } from "../../src/asm/assemble.ts";
import { disassembleProgram } from "../../src/asm/disassembler.ts";
import { lines } from "./support.ts";

/** Without comments, blank lines and padding. */
const gist = (source: string) =>
  source
    .replace(/;.*/g, "")
    .replace(/ +/g, " ")
    .trim()
    .split(/\s*\n\s*/);

test("follows the flow, labels its targets, and leaves the rest as data", () => {
  const { bytes } = assemble(
    lines(
      " org 100h | lxi d,text | call print | jmp skip+1 |text: db 'It''s text' |skip: mvi a,0c9h |print: jz skip | db 0ddh,5,0 | pchl | ds 20,7",
    ),
  );
  expect(gist(disassembleProgram(bytes, { origin: 0x100 }))).toEqual([
    "ORG 0100H",
    "loc_0100:",
    "LXI D,data_0109",
    "CALL sub_0114",
    "JMP loc_0113",
    "data_0109:",
    "DB 'It''s text'",
    "loc_0112:",
    "DB 3EH",
    "loc_0113:",
    "RET",
    "sub_0114:",
    "JZ loc_0112",
    "DB 0DDH,05H,00H",
    "PCHL",
    "DS 20,07H",
    "END",
  ]);
});

test("takes more entry points, and names from symbols", () => {
  const symbols = [{ name: "BDOS", value: 5, kind: "label" }] as const;
  const source = disassembleProgram(Uint8Array.of(0xe9, 0xc3, 5, 0), { origin: 0x100, entries: [0x101], symbols });
  expect(gist(source)).toEqual(["BDOS EQU 0005H", "ORG 0100H", "loc_0100:", "PCHL", "loc_0101:", "JMP BDOS", "END"]);
});

test("any bytes, at any origin and with any symbols, assemble back to themselves", () => {
  // Zeros, ones and jumps are common, so that addresses often fall inside the program.
  const byte = fc.oneof(
    fc.nat(255),
    fc.nat(255),
    fc.constantFrom(0, 0, 1, 0xc2, 0xcd),
    fc.constantFrom(...Buffer.from(String.raw`ab\n';! `)),
  );
  const name = fc.constantFrom(
    "a",
    "Loop",
    "loop",
    "end",
    "ret",
    "not",
    "x.y",
    ".z",
    "loc_0001",
    "9",
    "true",
    "db",
    "equ",
    "bc",
  );
  const symbol = fc.record({ name, value: fc.nat(0x120), kind: fc.constant("label") });
  fc.assert(
    fc.property(
      fc.array(byte, { minLength: 1, maxLength: 600, size: "max" }),
      fc.constantFrom(0, 0x100, -1),
      fc.array(symbol),
      (list, start, symbols) => {
        const origin = start < 0 ? 0x10000 - list.length : start;
        const bytes = Uint8Array.from(list);
        expect(assemble(disassembleProgram(bytes, { origin, symbols }))).toMatchObject({
          diagnostics: [],
          origin,
          bytes,
        });
      },
    ),
    { numRuns: 400 },
  );
});
