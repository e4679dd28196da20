import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assemble } from "../../../src/asm/assemble.ts";
import type { Comparison } from "../../../src/suites/logs/compare.ts";
import { dump } from "../../support/dumps.ts";
import { type Hobby, type Layout, layouts, MISTAKES, nameOf, printed, runHobby } from "../../support/hobby-emulator.ts";
import { board, compared, recorded } from "../../support/logs.ts";

const bytesOf = (name: string) => assemble(recorded(`${name}.asm`)).bytes;
const medley = { bytes: bytesOf("medley") };
const RUNS = { numRuns: Number(process.env.RUNS ?? 20), seed: Number(process.env.SEED ?? 14), endOnFailure: true };

const OUT_RET = [0xd3, 1, 0xc9];
const stubs = fc.constantFrom(OUT_RET, [0xc9], [0xdb, 0, 0xc9], [0, 0xc9], [0xc3, 0, 0xf0]);
// biome-ignore format: a table
const PLAIN: Layout = { radix: "HEX", padding: "0", gap: "=", separator: " ", prefix: "", pairs: true, lower: false, flags: "byte", cycles: "total", extra: "", after: false, pc: "own", order: 0 };

const named = ({ faults }: Comparison) =>
  [...new Set(faults.flatMap(({ opcodes }) => opcodes))].sort((a, b) => a - b).map(nameOf);
const logOf = (bytes: Uint8Array, hobby: Hobby, layout = PLAIN) => printed(runHobby(bytes, hobby).steps, layout);

describe("in a random layout", () => {
  test("a correct log never differs, and nearly always agrees", async () => {
    const boards = fc.record({
      period: fc.integer({ min: 150, max: 900 }),
      ownLine: fc.boolean(),
      isEager: fc.boolean(),
      steps: fc.constant(300),
    });
    const games = fc.constantFrom(board, { rom: bytesOf("irq") }, { rom: bytesOf("hlt") });
    const runs = fc.oneof(fc.tuple(fc.constant(medley), fc.record({ stub: stubs })), fc.tuple(games, boards));
    const unsure: unknown[] = [];
    await fc.assert(
      fc.asyncProperty(runs, layouts, async ([program, hobby], layout) => {
        const vectors = "rom" in program && program.rom[8] === 0 ? [2] : [1, 2];
        const log = logOf("rom" in program ? program.rom : program.bytes, { ...hobby, vectors }, layout);
        const { verdict, reason } = await compared(log, program);
        expect(verdict, `${reason}\n${log.slice(0, 300)}`).not.toBe("differs");
        if (verdict !== "agrees") unsure.push([reason, log.slice(0, 200)]);
      }),
      RUNS,
    );
    expect(unsure.length, unsure.join("\n")).toBeLessThanOrEqual(RUNS.numRuns * 0.05);
  });

  test("exactly the planted faults are named", async () => {
    const planted = fc.subarray(Object.keys(MISTAKES) as (keyof typeof MISTAKES)[], { minLength: 1, maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(planted, stubs, layouts, async (names, stub, layout) => {
        const { steps, spoilt } = runHobby(medley.bytes, { stub, mistakes: names.map((name) => MISTAKES[name]) });
        const log = printed(steps, layout);
        const result = await compared(log, medley);
        const shown = spoilt.map(nameOf).filter((name) => name !== "XTHL" || layout.cycles !== "none");
        expect(named(result), `${result.reason}\n${log.slice(0, 300)}`).toEqual(shown);
      }),
      { ...RUNS, numRuns: Math.ceil(RUNS.numRuns / 2) },
    );
  });
});

describe("layouts that are easy to misread agree", () => {
  test.each(["control", "in-at-5", "memory-rows", "flag-legend", "mnemonic-line"])("%s", async (name) => {
    expect((await compared(recorded(`${name}.log`), { bytes: bytesOf("program") })).verdict).toBe("agrees");
  });

  test.for(["decimal", "comma-cycles", "logger-prefix"])("%s", async (name, context) => {
    const bytes = readFileSync(dump(context, "superzazu/8080/cpu_tests/TST8080.COM"));
    const partial = name === "logger-prefix";
    expect((await compared(recorded(`${name}.log.gz`), { bytes }, { partial })).verdict).toBe("agrees");
  });

  test("warnings that name PC, and outnumber the states", async () => {
    const log = recorded("control.log").replace(/PC=(\w+).*\n/g, `$&${"WARNING: write to ROM (PC=$1)\n".repeat(2)}`);
    expect(await compared(log, { bytes: bytesOf("program") })).toMatchObject({ verdict: "agrees", compared: 14 });
  });

  test("one that leaves out any of the registers", async () => {
    const names = fc.subarray(["SP", "A", "BC", "DE", "HL", "F", "CYC"], { maxLength: 6 });
    const hobbies = fc.record({ stub: stubs });
    await fc.assert(
      fc.asyncProperty(names, hobbies, fc.boolean(), async (omitted, hobby, after) => {
        const log = logOf(medley.bytes, hobby, { ...PLAIN, after }).replace(/ (\w+)=\w+/g, (field, name) =>
          omitted.includes(name) ? "" : field,
        );
        const { verdict, reason } = await compared(log, medley);
        expect(verdict, reason).toBe("agrees");
      }),
      RUNS,
    );
  });

  test.each(["irq", "hlt"])("%s", async (name) => {
    expect((await compared(recorded(`${name}.log`), { rom: bytesOf(name) })).verdict).toBe("agrees");
  });
});

describe("what is ignored gets nothing else blamed", () => {
  const log = (...mistakes: (keyof typeof MISTAKES)[]) =>
    logOf(medley.bytes, { stub: OUT_RET, mistakes: mistakes.map((name) => MISTAKES[name]) });

  test("a flag that goes through PUSH PSW, whether or not the log shows it", async () => {
    expect((await compared(recorded("ac.log"), { bytes: bytesOf("ac") }, { ignore: ["ac"] })).verdict).toBe("agrees");
    const noFlags = log("AC is never set").replace(/ F=\w+/g, "");
    expect((await compared(noFlags, medley, { ignore: ["ac"] })).verdict).toBe("agrees");
  });

  test.each([["ral,stax d"], ["RAL STAX"], ["17H, 0x12"]])("instructions: %s", async (list) => {
    const faulty = log("RAL inverts the carry", "STAX D stores a wrong byte", "CMC clears CY");
    expect(named(await compared(faulty, medley, { ignore: [list] }))).toEqual(["CMC"]);
  });

  test("and a name that means nothing is refused", async () => {
    await expect(compared(log(), medley, { ignore: ["ac,LDIR"] })).rejects.toThrow(/no "ldir"/);
  });
});

describe("a log that stops early", () => {
  const lines = logOf(medley.bytes, { stub: OUT_RET }).split(/(?<=\n)/);

  test("gives no verdict, and names the instruction, unless it was cut on purpose", async () => {
    const cut = lines.slice(0, 10).join("");
    expect(await compared(cut, medley)).toMatchObject({
      verdict: "no verdict",
      reason: expect.stringContaining("stops at DAA"),
    });
    expect((await compared(cut, medley, { partial: true })).verdict).toBe("agrees");
  });

  test("is whole if its last line is the jump that exits, and not before", async () => {
    expect((await compared(lines.join(""), medley)).reason).toMatch(/to the program's end/);
    expect((await compared(lines.slice(0, -1).join(""), medley)).verdict).toBe("no verdict");
  });

  test("on the board, gives no verdict if it ends in a complaint", async () => {
    const log = `${logOf(board.rom, { steps: 30 })}Error: Unimplemented instruction\n`;
    expect(await compared(log, board)).toMatchObject({
      verdict: "no verdict",
      reason: expect.stringContaining("Unimplemented"),
    });
  });
});

test("a wrong PC after the OUT at address 5 is put down to the OUT", async () => {
  const mistakes = [{ applies: (name: string) => name === "OUT", spoil: (cpu: { pc: number }) => cpu.pc++ }];
  const log = logOf(medley.bytes, { stub: OUT_RET, mistakes, steps: 900 });
  const result = await compared(log, medley);
  const line = log.split("\n").findIndex((text) => text.startsWith("PC=0008")) + 1;
  expect([named(result), result.difference!.line, result.difference!.address]).toEqual([["OUT"], line, 5]);
});

describe("devices", () => {
  const game = { ...board, origin: "bundled" } as const;
  const titles = async (hobby: Hobby, layout = PLAIN, ignore: string[] = []) =>
    (
      await compared(logOf(board.rom, { steps: 12_000, period: 16_667, ...hobby }, layout), game, { ignore })
    ).faults.map(({ title }) => title);
  const shift = (data: number, amount: number) => data >> amount;

  test.each([16_667, 17_066, 12_000, 33_333])("an interrupt every %i cycles is followed", async (period) => {
    expect(await titles({ period })).toEqual([]);
  });

  test.each([
    [{ shift }, /shifter/],
    [{ period: 1_667 }, /too often/],
    [{ period: 80_000, steps: 45_000 }, /too seldom/],
    [{ vectors: [2] }, /do not alternate/],
    [{ period: 1e9, steps: 45_000 }, /No interrupt/],
  ])("%o is a fault", async (hobby, title) => {
    expect(await titles(hobby)).toEqual([expect.stringMatching(title)]);
  });

  test("a wrong shifter is found in a log with no lines for ports, and can be ignored", async () => {
    const after = { ...PLAIN, after: true };
    expect(await titles({ shift, hidesPorts: true }, after)).toEqual([expect.stringMatching(/shifter/)]);
    expect(await titles({ shift }, after, ["shifter"])).toEqual([]);
  });
});

describe("a stated format", () => {
  const { steps } = runHobby(medley.bytes, { stub: OUT_RET, mistakes: [MISTAKES["RAL inverts the carry"]] });
  const x = (value: number) => value.toString(16).padStart(2, "0");
  const log = steps
    .map(({ before: { pc, a, b, c, f } }, at) => `#${at}: ${pc}/${x(b)}${x(c)} ${a} ${f & 1}${(f >> 6) & 1}\n`)
    .join("");

  test("reads values that have no labels", async () => {
    await expect(compared(log, medley)).rejects.toThrow(/no 8080 registers/);
    expect(named(await compared(log, medley, { format: "{}: {pc:d}/{b}{c} {a} {f:cz}" }))).toEqual(["RAL"]);
  });

  test.each([
    ["{ix}", /no field/],
    ["pc a", /names no field/],
    ["PC={pc}", /in that format/],
  ])("is refused as %s", async (format, message) => {
    await expect(compared(log, medley, { format })).rejects.toThrow(message);
  });
});
