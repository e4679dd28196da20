import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { com } from "../../support/cpm.ts";
import { dump } from "../../support/dumps.ts";
import { board, compared, recorded, sample, stateLines, traced } from "../../support/logs.ts";

const clean = stateLines("out-ret.log");
const flip = (line: string, key: string) =>
  line.replace(new RegExp(`(?<=${key}: )\\w`), (digit) => (digit === "1" ? "2" : "1"));

describe("clean logs of other emulators agree", () => {
  test.each([
    ["out-ret.log", /^$/],
    ["lone-ret.log", /leaves out some or all of each call/],
    ["no-bdos.log", /leaves out some or all of each call/],
    ["own-bdos.log", /own BDOS/],
    ["ntvcm.log", /own BDOS/],
  ])("%s", async (name, note) => {
    const { verdict, reason, notes } = await compared(recorded(name));
    expect([verdict, reason]).toEqual(["agrees", expect.stringContaining("to the program's end")]);
    expect(notes.join()).toMatch(note);
  });

  test.each(["own-line", "between", "emulator101"])("with interrupts of their own: %s", async (name) => {
    const log = recorded(`board-${name}.log.gz`);
    const { verdict, compared: count, notes } = await compared(log, board, { ignore: ["ac"] });
    expect([verdict, count]).toEqual(["agrees", log.split("\n").length - 2]);
    const interrupts = log.match(/^(PC: )?0010/gm)!.length;
    expect(notes.join()).toMatch(new RegExp(`Followed the log's timing for ${interrupts} interrupts.*`));
    expect(notes.join()).toContain("Port 1 gave the log other bytes");
  });

  test("Nick Chapman's, whose PC is past the instruction", async (context) => {
    const log = readFileSync(dump(context, "Nick-Chapman/space-invaders/trace/test0.out"));
    const bytes = readFileSync(dump(context, "superzazu/8080/cpu_tests/TST8080.COM"));
    expect(await compared(log, { bytes })).toMatchObject({ verdict: "agrees", compared: 650 });
  });

  test("a log that starts part of the way through", async () => {
    for (const lines of [clean.slice(15), clean.slice(15).map((line) => line.split(", CYC")[0])]) {
      const { verdict, reading } = await compared(lines.join("\n"));
      expect([verdict, reading.at(-1)]).toEqual(["agrees", "It starts after 15 instructions of the program."]);
    }
  });

  test("a log that starts with other registers", async () => {
    const lines = ["0100 HL=FFFE", "0101 HL=FFFF", "0102 HL=0000", "0103 HL=0001", "0104 HL=0002", "0105 HL=0003"];
    expect((await compared(lines.join("\n"), { bytes: com("DB 23H,23H,23H,23H,23H ! JMP 0") })).verdict).toBe("agrees");
  });

  test("our own trace of a board that halts, and one that its watchdog resets", async () => {
    const halting = { rom: Uint8Array.from({ length: 0x18 }, (_, at) => [0x31, 0, 0x24, 0xfb, 0x76, 0, 0, 0][at & 7]) };
    expect((await compared(traced(halting, { limit: 100 }), halting)).verdict).toBe("agrees");
    const stuck = { rom: Uint8Array.of(0, 0xc3, 1, 0) };
    const { verdict, notes } = await compared(traced(stuck, { from: 855_100, limit: 200 }), stuck);
    expect([verdict, notes]).toEqual(["agrees", [expect.stringContaining("watchdog")]]);
  });
});

describe("a fault is found at the first line that differs from the clean log", () => {
  test.each([
    ["ana", "ANA E", "AC", /bit 3 of A OR bit 3/],
    ["sub", "SUB E", "AC", /no borrow/],
    ["daa", "DAA", "A", /adds 6 if/],
    ["parity", "ANA E", "P", /even number/],
    ["cycles", "XCHG", "cycles", /takes 4 cycles/],
    ["jump", "JC 012BH", "PC", /if CY is set/],
  ])("%s", async (name, instruction, field, rule) => {
    const [good, bad] = [recorded("out-ret.log"), recorded(`fault-${name}.log`)].map((log) => log.split("\n"));
    const line = bad.findIndex((text, index) => text !== good[index]) + 1;
    const { difference } = await compared(bad.join("\n"));
    expect(difference).toMatchObject({ line, instructionLine: line - 1, instruction });
    expect(difference!.rows.find(({ differs }) => differs)!.name).toBe(field);
    expect(difference!.rules.join(" ")).toMatch(rule);
    expect(difference!.context.at(-1)).toEqual({ line, text: bad[line - 1] });
  });

  test("emulator101's own: it never sets AC", async () => {
    const log = recorded("emulator101.log");
    const line = log.split("\n").findIndex((text) => text.includes("ANA")) + 1;
    expect((await compared(log)).difference).toMatchObject({ line, instructionLine: line, instruction: "ANA E" });
  });

  test("a wrong jump that only the next line shows is put down to the jump", async () => {
    const lines = recorded("board-emulator101.log.gz").split("\n");
    const jump = lines.findIndex((text) => text.includes("JMP    $0044"));
    const astray = lines.with(jump + 1, lines[jump + 1].replace("0044", "0045"));
    const { difference } = await compared(astray.join("\n"), board, { ignore: ["ac"] });
    expect(difference).toMatchObject({ line: jump + 2, instructionLine: jump + 1, instruction: "JMP 0044H" });
  });

  test.each(["out-ret.log", "lone-ret.log", "no-bdos.log"])("any register on any line of %s", async (name) => {
    const lines = stateLines(name);
    for (let at = 1; at < lines.length; at++) {
      // CP/M may leave anything in A, B and HL.
      const afterCall = /^PC: 000|\(CD 05 00/.test(lines[at - 1]);
      const key = afterCall ? "DE" : ["PC", "AF", "BC", "DE", "HL", "SP"][at % 6];
      const { difference } = await compared(`${lines.with(at, flip(lines[at], key)).join("\n")}\n`);
      expect(difference?.line, `${key} of ${lines[at]}`).toBe(at + 1);
    }
  });

  test("an interrupt that comes while they are disabled", async () => {
    const log = "PC=0000 SP=2400\nPC=0001 SP=2400\nPC=0002 SP=2400\nPC=0003 SP=2400\nPC=0008 SP=23FE\n";
    const { difference, faults } = await compared(log, { rom: new Uint8Array(16) });
    expect([difference!.line, faults]).toMatchObject([
      5,
      [{ title: expect.stringMatching(/while they are disabled/), device: "interrupts" }],
    ]);
  });

  test("unless its field is ignored", async () => {
    expect((await compared(recorded("fault-cycles.log"), sample, { ignore: ["cycles"] })).verdict).toBe("agrees");
  });
});

describe("there is no agreement", () => {
  test.each([
    ["", /is empty/],
    ["CPU IS OPERATIONAL\n".repeat(50), /no 8080 registers/],
    [recorded("disassembly-not-log.txt"), /no 8080 registers/],
    [sample.bytes, /not text/],
    [Buffer.concat([Buffer.of(0x1f, 0x8b, 8), Buffer.from(`\n${clean.join("\n")}`)]), /an archive, not a log/],
  ])("with a file that is no log: %#", async (log, message) => {
    await expect(compared(log)).rejects.toThrow(message);
  });

  test.each([
    ["one line", clean.slice(0, 1), /Only 0 instructions/],
    ["a field that never changes", Array(5).fill("B=00"), /never change/],
    ["a damaged line", clean.with(20, "PC: 0119, AF: ????, BC: 0309, DE: 2C19, HL: 0"), /Line 21 cannot be read/],
    ["a change of layout", [...clean.slice(0, 30), ...Array(5).fill("a 01 b 02 c 03")], /5 lines after it/],
    [
      "every other line left out",
      clean.flatMap((line, at) => (at % 2 ? [] : `${at} ${at > 20 ? flip(line, "DE") : line}`)),
      /leave out/,
    ],
  ])("with %s", async (_, lines, reason) => {
    expect(await compared(`${lines.join("\n")}\n`)).toMatchObject({
      verdict: "no verdict",
      reason: expect.stringMatching(reason),
    });
  });

  test("nor blame, with a game's log that lacks PC, or starts after interrupts of its own", async () => {
    const lines = stateLines("board-between.log.gz");
    const noPc = await compared(lines.map((line) => line.slice(10, 60)).join("\n"), board);
    const late = await compared(lines.slice(400).join("\n"), board);
    expect([noPc.verdict, noPc.reason]).toEqual(["no verdict", expect.stringMatching(/without PC/)]);
    expect(late.faults).toEqual([]);
  });

  test("with the log of another program", async () => {
    const { verdict, reason } = await compared(clean.join("\n"), { bytes: com("NOP ! JMP 100H") });
    expect([verdict, reason]).toEqual(["no verdict", expect.stringContaining("of this program")]);
  });
});
