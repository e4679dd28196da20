import { describe, expect, test } from "vitest";
import { assemble } from "../../../src/asm/assemble.ts";
import { compareLog } from "../../../src/suites/logs/compare.ts";
import { com } from "../../support/cpm.ts";
import { MISTAKES, nameOf, runHobby, type Step } from "../../support/hobby-emulator.ts";
import {
  after,
  bit,
  logOf,
  medley,
  plain,
  registers,
  type State,
  spoils,
  stub,
  textOf,
  titlesOf,
  withNextPc,
  withOpcode,
  x,
} from "../../support/log-lines.ts";
import { board, compared, recorded, traced } from "../../support/logs.ts";

const letters = (r: State, order: string, places: number[]) =>
  places.map((place, at) => (bit(r, place) ? order[at] : ".")).join("");

describe("a correct emulator", () => {
  const verdictOf = (print: (step: Step) => string) => compared(logOf(medley, { stub }, print), { bytes: medley });

  // biome-ignore format: a table
  test.each<[string, (step: Step) => string]>([
    ["flags as T and F, or Y and N", ({ before: r }) => `${registers(r)} Z=${"FT"[bit(r, 6)]} CY=${"NY"[bit(r, 0)]}`],
    ["letters for three flags", ({ before: r }) => `${registers(r)} F=${"-S"[bit(r, 7)]}${"-Z"[bit(r, 6)]}${"-C"[bit(r, 0)]}`],
    ["Go's structs", ({ before: r }) => `&{A:${r.a} B:${r.b} PC:${r.pc} Cc:{Z:${bit(r, 6)} S:${bit(r, 7)} CY:${bit(r, 0)}}}`],
    ["a label over the registers", ({ before: r }) => `PC=${x(r.pc, 4)} Regs: [A=${x(r.a)} B=${x(r.b)}] S=${bit(r, 7)}`],
    ["a list of registers", ({ before: r }) => `Cpu { registers: [${r.b}, ${r.c}], pc: ${r.pc}, a: ${r.a} }`],
    ["DDT's names", ({ before: r }) => `A=${x(r.a)} B=${x(r.b)}${x(r.c)} S=${x(r.sp, 4)} P=${x(r.pc, 4)}`],
    ["DDT's names before an instruction", ({ before: r, opcode }) => `A=${x(r.a)} S=${x(r.sp, 4)} P=${x(r.pc, 4)} ${nameOf(opcode)}`],
    ["flags from Python's bin()", ({ before: r }) => `${registers(r)} flags=0b${r.f.toString(2)}`],
    ["pairs as two bytes", ({ before: r }) => `PC=${x(r.pc, 4)} BC=${x(r.b)} ${x(r.c)} DE=${x(r.d)} ${x(r.e)} A=${x(r.a)}`],
    ["pairs with a stroke", ({ before: r }) => `PC=${x(r.pc, 4)} A=${x(r.a)} B/C=${x(r.b)}/${x(r.c)} H/L=${x(r.h)}/${x(r.l)}`],
    ["pairs with marks and a stroke", ({ before: r }) => `PC=${x(r.pc, 4)} A=${x(r.a)} B/C=0x${x(r.b)}/${x(r.c)} H/L=0x${x(r.h)}/${x(r.l)}`],
    ["cy for the cycles, and P for the flag byte", ({ before: r }) => `${registers(r)} P=${x(r.f)} cy=${r.cycles}`],
    ["AC for the accumulator", ({ before: r }) => `${registers(r).replace(" A=", " AC=")} F=${x(r.f)}`],
    ["a letter for interrupts", ({ before: r }) => `${".s"[bit(r, 7)]}${".z"[bit(r, 6)]}${".i"[bit(r, 6)]}${".h"[bit(r, 4)]}${".p"[bit(r, 2)]}${".c"[bit(r, 0)]} ${registers(r)}`],
    ["a heading over each row", ({ before: r }) => `af\tbc\tpc\n${x(r.a)}${x(r.f)}\t${x(r.b)}${x(r.c)}\t${x(r.pc, 4)}`],
    ["four letters with spaces between", ({ before: r }) => `${registers(r)} Flags: ${[...letters(r, "ZSPC", [6, 7, 2, 0])].join(" ")}`],
    ["four letters, with CY for the carry", ({ before: r }) => `${registers(r)} Flags: ${letters(r, "ZSPCY", [6, 7, 2, 0, 0])}`],
    ["AF, and letters that lack AC", ({ before: r }) => `PC=${x(r.pc, 4)} AF=${x(r.a)}${x(r.f)} flags=${letters(r, "zspic", [6, 7, 2, 3, 0])}`],
    ["a private PSW, and letters", ({ before: r }) => `PC=${x(r.pc, 4)} PSW=${x(r.a)}${x(r.f >> 1)} flags=${letters(r, "szapc", [7, 6, 4, 2, 0])}`],
    ["a private PSW, and digits", ({ before: r }) => `PC=${x(r.pc, 4)} PSW=${x(r.a)}${x(r.f >> 1)} S=${bit(r, 7)} Z=${bit(r, 6)} AC=${bit(r, 4)} P=${bit(r, 2)} CY=${bit(r, 0)}`],
    ["binary flags with no padding", ({ before: r }) => `${registers(r)} flags=${r.f.toString(2)}`],
    ["a line each for the register c and the flag c", ({ before: r }) => `pc: ${r.pc},\nb: ${r.b},\nc: ${r.c},\nz: ${!!bit(r, 6)},\nc: ${!!bit(r, 0)},`],
    ["a logger's tag in brackets", (step) => `[SYS] ${plain(step)}`],
    ["labels in brackets", ({ before: r }) => `[PC] ${x(r.pc, 4)} BC ${x(r.b)}${x(r.c)} DE ${x(r.d)}${x(r.e)}`],
    ["the opcode in brackets", ({ before: r, opcode }) => `${registers(r)} [${x(opcode)}] CYC=${r.cycles}`],
    ["a count of cycles that is set back by a little", (step) => `${plain(step)} CYC=${step.before.cycles - (step.before.cycles > 200 ? 30 : 0)}`],
    ["cycles that are added before the instruction", (step) => `${plain(step)} CYC=${step.after.cycles}`],
  ])("agrees with %s", async (_, print) => {
    expect(await verdictOf(print)).toMatchObject({ verdict: "agrees" });
  });

  // biome-ignore format: a table
  test.each<[string, (r: State) => string]>([
    ["packs its flags in another order", (r) => x(bit(r, 6) | (bit(r, 7) << 1) | (bit(r, 2) << 2) | (bit(r, 0) << 3))],
    ["prints only S, Z and CY of the byte", (r) => x(r.f & 0xc1)],
    ["prints S, Z, AC and CY as digits", (r) => [7, 6, 4, 0].map((place) => bit(r, place)).join("")],
  ])("is not accused if it %s", async (_, flags) => {
    const { verdict, reason } = await verdictOf(({ before }) => `${registers(before)} F=${flags(before)}`);
    expect([verdict, reason]).toEqual(["no verdict", expect.stringContaining("the log's flags")]);
  });

  test("is not accused if it prints a letter for a set flag, and none for AC", async () => {
    const letters = (r: State) => [..."C P   ZS"].filter((letter, place) => letter !== " " && bit(r, place)).join("");
    const { verdict, reason } = await verdictOf(({ before }) => `${registers(before)} F=[${letters(before)}]`);
    expect([verdict, reason]).toEqual(["no verdict", expect.stringContaining("AC")]);
  });
});

describe("wherever its interrupts fall, a correct emulator agrees", () => {
  const rom = assemble(recorded("busy.asm")).bytes;
  const withCycles = (print: typeof plain, when: "before" | "after") => (step: Step) =>
    `${print(step)} CYC=${step[when].cycles}`;
  const prints = {
    before: withCycles(plain, "before"),
    "after, with its own PC": withCycles(after, "after"),
    "after, with the next PC": withCycles((step) => plain({ ...step, before: step.after }), "after"),
  };
  const ways = Object.keys(prints).flatMap((when) =>
    [0, 1, 2, 3].map((kind) => ({ when, ownLine: kind % 2 === 1, hidesPorts: kind > 1 })),
  );

  test.each(ways)("printing $when; a line for interrupts: $ownLine; none for ports: $hidesPorts", async (way) => {
    // The loop takes about 350 cycles, so the first interrupt meets another of its instructions in each run.
    for (let period = 420; period < 770; period += 37) {
      const log = logOf(rom, { ...way, period, steps: 260 }, prints[way.when]);
      const { verdict, reason } = await compared(log, { rom });
      expect(verdict, `${period}: ${reason}`).toBe("agrees");
    }
  });

  test.each(ways)(
    "from a late start, $when; a line for interrupts: $ownLine; none for ports: $hidesPorts",
    async (way) => {
      // Ports come only after the lines that choose the reading, and the OUT lies just before RST 5's address.
      const { bytes: rom } = assemble(`JMP go
      ORG 8 ! JMP 10H
      ORG 10H ! INX D ! EI ! RET
      go: LXI SP,2400H ! EI ! LXI B,700
      wait: LXI H,5 ! DCX B ! MOV A,B ! ORA C ! JNZ wait
      ports: IN 1 ! INR A ! OUT 6 ! JMP ports`);
      // Our own run has the first state of the one, and not of the other.
      for (const period of [7001, 3001]) {
        const { steps } = runHobby(rom, { ...way, period, steps: 3700 });
        const { verdict, reason } = await compared(`${steps.slice(1000).map(prints[way.when]).join("\n")}\n`, { rom });
        expect(verdict, `${period}: ${reason}`).toBe("agrees");
      }
    },
  );

  test.each(["LXI B,5", "LXI SP,2400H", "SPHL"])("if an interrupt's own line has the address of %s", async (next) => {
    const { bytes: rom } = assemble(`JMP go ! ORG 8 ! EI ! RET\ngo: LXI H,2400H ! SPHL ! EI\nloop: ${next} ! JMP loop`);
    const log = logOf(rom, { ownLine: true, period: 101, vectors: [1], steps: 200 }, after);
    expect(await compared(log, { rom })).toMatchObject({ verdict: "agrees" });
  });
});

test("an interrupt while they are disabled is no fault of the instruction whose line it shares", async () => {
  const lines = [3, 4, 5, 6].map((pc) => `PC=${x(pc, 4)} SP=2400 A=${x(pc - 3)}`);
  const log = [...lines, "PC=0009 SP=23FE A=02", "PC=000A SP=23FE A=01", ""].join("\n");
  const { bytes: rom } = assemble("LXI SP,2400H\nREPT 5\nINR A\nENDM\nDCR A\nDCR A\nDCR A");
  expect(await titlesOf(log, { rom })).toEqual(["An interrupt comes while they are disabled"]);
});

test("a game that crashes beyond its memory has the cause named, and nothing after it", async () => {
  const strays = { applies: (name: string) => name === "RET", spoil: (cpu) => (cpu.pc = 0x8000) };
  const wait = "wait: INX D ! DCX B ! MOV A,B ! ORA C ! JNZ wait";
  const { bytes: rom } = assemble(`LXI SP,2400H ! LXI B,500\n${wait} ! CALL back\nback: RET`);
  const log = logOf(rom, { mistakes: [strays], steps: 2600 });
  expect(await titlesOf(log, { rom })).toEqual([expect.stringMatching(/^RET/)]);
});

// biome-ignore format: a table
test.each<[string, (r: State) => string]>([
  ["{pc} {a} {z} {cy}", (r) => `${x(r.a)} ${"FT"[bit(r, 6)]} ${"ny"[bit(r, 0)]}`],
  ["{pc} {sp}\\n{a} {b} {f}", (r) => `${x(r.sp, 4)}\n${x(r.a)} ${x(r.b)} ${x(r.f)}`],
  ["{pc} {z}{cy}{a}", (r) => `${"FT"[bit(r, 6)]}${"FT"[bit(r, 0)]}${x(r.a)}`],
  ["{pc} {f:szapc}{a}", (r) => [7, 6, 4, 2, 0].map((place) => bit(r, place)).join("") + x(r.a)],
])("a log in the format %s agrees", async (format, print) => {
  const log = logOf(medley, { stub }, ({ before }) => `${x(before.pc, 4)} ${print(before)}`);
  expect(await compared(log, { bytes: medley }, { format })).toMatchObject({ verdict: "agrees" });
});

test("UTF-16 is read though a pipe parts its byte-order mark", async () => {
  const log = Buffer.from(`\ufeff${logOf(medley, { stub })}`, "utf16le");
  const { verdict } = await compareLog("-", [log.subarray(0, 1), log.subarray(1)], { bytes: medley });
  expect(verdict).toBe("agrees");
});

test("a wrong F of 16 is not explained away as decimal, among hexadecimal fields that look the same", async () => {
  const bytes = com("LXI H,80AH ! MVI A,1 ! INR A ! DCR A ! NOP ! NOP ! JMP 0");
  const mistakes = [{ applies: (name: string) => name === "DCR A", spoil: (cpu) => (cpu.f |= 4) }];
  expect(await titlesOf(logOf(bytes, { stub, mistakes }), { bytes })).toEqual(["DCR A gets P wrong"]);
});

test.each([plain, after, withOpcode])("a program is followed through a BIOS of the log's own: %#", async (print) => {
  const conout = "LHLD 1 ! LXI D,9 ! DAD D ! MVI C,41H ! CALL go";
  const bytes = com(`LXI SP,900H ! ${conout} ! INR A ! ${conout} ! STC ! STC ! CMC ! CMC ! JMP 0\ngo: PCHL`);
  const install = (cpu) => {
    cpu.write(0, [0xc3, 0x03, 0xe0]);
    cpu.write(0xe00c, com("JMP 0E00FH ! PUSH B ! MOV A,C ! OUT 1 ! POP B ! RET"));
  };
  const bios = { applies: (name: string) => name === "LXI SP", spoil: install };
  const logWith = (...mistakes) => logOf(bytes, { stub, mistakes: [bios, ...mistakes] }, print);
  expect((await compared(logWith(), { bytes })).verdict).toBe("agrees");
  expect(await titlesOf(logWith(MISTAKES["CMC clears CY"]), { bytes })).toEqual([expect.stringMatching(/^CMC/)]);
});

test.each([
  ["\n8080 tests complete", undefined],
  ["\n8080 tests complete", "{pc} A={a} BC={bc}"],
  ["-", undefined],
  ["A", undefined],
])("console text that runs into a bare address is passed over: %j", async (text, format) => {
  const print = (step: Step) => (step.before.pc === 5 ? text : "") + plain(step).replace("PC=", "");
  const log = logOf(medley, { stub: [0xd3, 1, 0xc9] }, print);
  expect(await compared(log, { bytes: medley }, { format })).toMatchObject({ verdict: "agrees", notes: [] });
});

test("an interrupt that has waited may come straight after EI", async () => {
  const source =
    "JMP go ! ORG 8 ! INR C ! EI ! RET ! ORG 10H ! INR D ! EI ! RET\ngo: LXI SP,2400H ! INR B ! INR B ! EI ! JMP $";
  const rom = assemble(source).bytes;
  expect((await compared(logOf(rom, { period: 25, isEager: true, steps: 9 }), { rom })).verdict).toBe("agrees");
});

test.each([
  ["Unhandled opcode 0f", "no verdict"],
  ["Opcode 0x0f not found", "no verdict"],
  ["NYI: 0f", "no verdict"],
  ["Bad 0f", "no verdict"],
  ["RRC?", "no verdict"],
  ["Exit 1", "no verdict"],
  ["Instruction 0x27", "no verdict"],
  ["Done. Executed 30 instructions in 0.2 seconds", "agrees"],
  ["Instruction limit reached", "agrees"],
  ["Frame 1 done, OK", "agrees"],
  ["0042 XTHL", "agrees"],
  ["PC=0042 A=", "agrees"],
  ["PC=0042 A=00 BC=0000 DE=0", "agrees"],
])("a game's log that ends with %j is: %s", async (last, verdict) => {
  expect((await compared(`${logOf(board.rom, { steps: 30 })}${last}`, board)).verdict).toBe(verdict);
});

test("a last line is never held against the emulator for where it was cut, but is for a fault", async () => {
  const print = (step: Step) =>
    `${x(step.before.pc, 4)} ${nameOf(step.opcode)}\n\tF=${x(step.after.f)}\n\tA=${x(step.after.a)} SP=${x(step.after.sp, 4)}`;
  const log = logOf(medley, { stub, steps: 12 }, print);
  for (const cut of [2, 3, 4]) {
    expect((await compared(log.slice(0, -cut), { bytes: medley }, { partial: true })).verdict).not.toBe("differs");
  }
  expect((await compared(`${log.slice(0, -3)}00`, { bytes: medley }, { partial: true })).verdict).toBe("differs");
});

test("flag letters that are all set are no label", async () => {
  const bytes = com("LXI SP,900H ! LXI B,0FFH ! PUSH B ! POP PSW ! XRA A ! INR A ! NOP ! NOP ! NOP ! JMP 0");
  const print = ({ before: r }: Step) => `PC ${x(r.pc, 4)} ${letters(r, "zspca", [6, 7, 2, 0, 4])}  A $${x(r.a)}`;
  expect(await compared(logOf(bytes, { stub }, print), { bytes })).toMatchObject({ verdict: "agrees", notes: [] });
});

test.each([1, 250])(
  "a place between P and CY with no letter may not be AC's, though CY comes late: %i",
  async (turns) => {
    const bytes = com(
      `MVI B,${turns} ! DCR B ! JNZ $-1 ! XRA A ! MVI A,0FH ! INR A ! STC ! XRA A ! DCR B ! JNZ $-1 ! JMP 0`,
    );
    const print = ({ before: r }: Step) => `${registers(r)} flags=${letters(r, "zspic", [6, 7, 2, 3, 0])}`;
    const log = logOf(bytes, { stub }, print);
    expect(await compared(log, { bytes })).toMatchObject({
      verdict: "no verdict",
      reason: expect.stringMatching("never shows flags AC"),
    });
    expect((await compared(log, { bytes }, { ignore: ["ac"] })).verdict).toBe("agrees");
  },
);

test("nor may it be, if CY never comes", async () => {
  const bytes = com("XRA A ! MVI A,0FH ! INR A ! INR A ! INR A ! INR A ! INR A ! JMP 0");
  const print = ({ before: r }: Step) => `${registers(r)} ${letters(r, "zspic", [6, 7, 2, 3, 0])}`;
  expect((await compared(logOf(bytes, { stub }, print), { bytes })).verdict).toBe("no verdict");
});

test.each([
  ["szpc.", [7, 6, 2, 0, 3]],
  ["SZ...P.C", [7, 6, 5, 3, 3, 2, 3, 0]],
])("nor is any other empty place known to be AC's: %s", async (order, places) => {
  const bytes = com("XRA A ! MVI A,0FH ! INR A ! SUI 11H ! ORA A ! INR A ! INR A ! INR A ! JMP 0");
  const print = ({ before: r }: Step) => `${registers(r)} ${letters(r, order, places)}`;
  expect((await compared(logOf(bytes, { stub }, print), { bytes })).verdict).toBe("no verdict");
});

test("one name in brackets is not the value of the one before it", async () => {
  const bytes = com("MVI B,0FFH ! DCR B ! REPT 60 ! INX D ! ENDM ! DCR B ! ORA A ! INX D ! DCR B ! JMP 0");
  const names = (r: State) => ["S", "Z", "AC", "P", "CY"].filter((_, at) => bit(r, [7, 6, 4, 2, 0][at])).join(" ");
  const log = logOf(bytes, { stub }, ({ before: r }) => `${registers(r)} [${names(r)}]`);
  expect((await compared(log, { bytes })).verdict).toBe("agrees");
});

test("letters with no place for AC do not explain away a wrong one in AF", async () => {
  const bytes = com("MVI A,1 ! ORA A ! INR A ! STC ! INR A ! ADD A ! INR A ! ORA A ! INR B ! JMP 0");
  const print = ({ before: r }: Step) =>
    `PC=${x(r.pc, 4)} AF=${x(r.a)}${x(r.f)} ${letters(r, "zspic", [6, 7, 2, 3, 0])}`;
  const log = logOf(bytes, { stub, mistakes: spoils("STC", (cpu) => (cpu.f |= 0x10)) }, print);
  expect(await titlesOf(log, { bytes })).toEqual([expect.stringMatching(/^STC/)]);
});

test("binary flags with no padding may mostly have five digits", async () => {
  const bytes = com("MVI A,0FH ! INR A ! REPT 80 ! INX B ! ENDM ! XRA A ! STC ! DCR A ! INR B ! JMP 0");
  const log = logOf(bytes, { stub }, ({ before: r }) => `${registers(r)} F=${(r.f & ~2).toString(2)}`);
  expect((await compared(log, { bytes })).verdict).toBe("agrees");
});

test.each<[string, (r: State) => string]>([
  ["names", (r) => ["S", "Z", "AC", "P", "CY"].filter((_, at) => bit(r, [7, 6, 4, 2, 0][at])).join(" ")],
  ["letters and blanks", (r) => letters(r, "SZAPC", [7, 6, 4, 2, 0]).replaceAll(".", " ")],
  ["letters and dashes", (r) => [...letters(r, "SZAPC", [7, 6, 4, 2, 0]).replaceAll(".", "-")].join(" ")],
])("%s in brackets are the flags, though they have no label", async (_, flags) => {
  const print = ({ before: r }: Step) => `${registers(r)} [${flags(r)}]`;
  const logWith = (...mistakes) => logOf(medley, { stub, mistakes }, print);
  expect((await compared(logWith(), { bytes: medley })).verdict).toBe("agrees");
  expect(await titlesOf(logWith(MISTAKES["CMC clears CY"]), { bytes: medley })).toEqual([
    expect.stringMatching(/^CMC/),
  ]);
});

describe.each([plain, after])("a faulty RET that first runs at address 5: %#", (print) => {
  const bytes = com("LXI SP,900H ! PUSH D ! MVI C,2 ! CALL 5 ! POP D ! CALL $+6 ! JMP 0 ! RET");

  test.each([
    ["swaps its bytes", (cpu) => (cpu.pc = (cpu.pc >> 8) | (cpu.pc << 8))],
    ["leaves SP as it was", (cpu, { sp }) => (cpu.sp = sp)],
  ])("and %s is named", async (_, spoil) => {
    const log = logOf(
      bytes,
      { stub, steps: 40, mistakes: [{ applies: (name: string) => name === "RET", spoil }] },
      print,
    );
    const { faults } = await compared(log, { bytes }, { partial: true });
    expect([...new Set(faults.flatMap(({ instructions }) => instructions))]).toEqual(["RET"]);
  });
});

test.each([plain, after])("a CALL that lands past address 5 is named, and no RET: %#", async (print) => {
  const bytes = com("LXI SP,900H ! CALL $+6 ! JMP 0 ! INR B ! INR B ! MVI C,2 ! INR E ! INR E ! CALL 5 ! RET");
  const mistakes = [{ applies: (name: string) => name === "CALL", spoil: (cpu) => (cpu.pc += 2) }];
  const log = logOf(bytes, { stub, mistakes, steps: 300 }, print);
  expect(await titlesOf(log, { bytes })).toEqual(["CALL leaves PC 2 too high"]);
});

test.each([plain, after, (step: Step) => plain({ ...step, before: { ...step.before, pc: step.before.pc + 1 } })])(
  "an IN at address 5 needs no line: %#",
  async (print) => {
    const log = logOf(medley, { stub: [0xdb, 0, 0xc9], hidesPorts: true }, print);
    expect(await compared(log, { bytes: medley })).toMatchObject({ verdict: "agrees" });
  },
);

test("a wrong load is not taken on trust by reading the log as one that starts late", async () => {
  const bytes = com("JMP $+5 ! DW 1234H ! LHLD 103H ! NOP ! NOP ! NOP ! JMP 0");
  const mistakes = [{ applies: (name: string) => name === "LHLD", spoil: (cpu) => (cpu.hl = 0x3412) }];
  expect(await titlesOf(logOf(bytes, { stub, mistakes }, withNextPc), { bytes })).toEqual([
    expect.stringMatching(/^LHLD/),
  ]);
});

test("a return from CP/M needs no line in a log that prints after each instruction", async () => {
  const bytes = com("LXI SP,900H ! PUSH B ! MVI C,2 ! CALL 5 ! POP B ! MVI C,2 ! CALL 5 ! INR A ! JMP 0");
  const log = logOf(bytes, { stub }, (step) => (step.before.pc === 5 ? "" : withNextPc(step)));
  expect(await compared(log, { bytes })).toMatchObject({ verdict: "agrees" });
});

test("a log that never comes back from its own BDOS does not agree, though it was cut on purpose", async () => {
  const log = logOf(medley, { stub: [0xc3, 0, 0x80], steps: 400 });
  expect((await compared(log, { bytes: medley }, { partial: true })).verdict).toBe("no verdict");
  const cutInside = log.slice(0, log.indexOf("PC=8002"));
  expect((await compared(cutInside, { bytes: medley }, { partial: true })).verdict).toBe("agrees");
});

test("a log with no PC is not accused where it enters a BDOS of its own", async () => {
  const log = logOf(medley, { stub: [0xc3, 0, 0xf0] }).replace(/PC=\w+ /g, "");
  expect(await compared(log, { bytes: medley })).toMatchObject({
    verdict: "no verdict",
    reason: expect.stringContaining("without PC"),
  });
});

test("an interrupt that pushes too little is the interrupts' fault, and no instruction's", async () => {
  const lines = [0, 3, 4, 5, 6].map((pc) => `PC=${x(pc, 4)} SP=${pc ? "2400" : "0000"}`);
  const log = [...lines, "PC=0008 SP=23FF", "PC=0009 SP=23FF", "PC=000A SP=23FF", ""].join("\n");
  const rom = Uint8Array.of(0x31, 0, 0x24, 0xfb, ...Array(16).fill(0));
  expect(await titlesOf(log, { rom })).toEqual(["An interrupt is taken wrongly"]);
});

describe("flags that change places, in a log whose first 128 KB never set them", () => {
  const wait = "MVI B,0 ! INX H ! INX H ! INX H ! INX H ! INX H ! INX H ! INX H ! DCR B ! JNZ $-8";
  const bytes = com(`${wait} ! XRA A ! JZ $+4 ! NOP ! STC ! JC $+4 ! NOP ! JMP 0`);
  const swapped = ({ before: r }: Step) => `${registers(r)} F=${x((r.f & 0x94) | bit(r, 6) | (bit(r, 0) << 6))}`;
  const log = logOf(bytes, { stub }, (step) => `DEBUG emulator::cpu ${swapped(step)}`);

  test("give no verdict", async () => {
    const { verdict, reason } = await compared(log, { bytes });
    expect([verdict, reason]).toEqual(["no verdict", expect.stringMatching(/the log's flags Z/)]);
  });

  test("get no jump blamed if they are ignored", async () => {
    expect((await compared(log, { bytes }, { ignore: ["z,cy"] })).verdict).toBe("agrees");
  });
});

describe("a program that was patched after loading", () => {
  const source = (stack: string, middle: string) =>
    com(`NOP ! LXI SP,${stack} ! ORA A ! INR A ! ${middle} ! INR B ! INR B ! ORA A ! LXI SP,900H ! CMC ! CMC ! JMP 0`);
  const original = { bytes: source("6ADH", "ORA A ! INR A ! INR A") };

  test.each([
    ["an operand", source("7ADH", "ORA A ! INR A ! INR A"), "0101H"],
    ["a jump", source("6ADH", "JMP 10AH"), "0106H"],
    ["NOPs", source("6ADH", "NOP ! NOP ! NOP"), "0106H"],
  ])("with %s gives no verdict, and names the place", async (what, bytes, place) => {
    // With no opcode in the log, a NOP looks like a one-byte instruction that does nothing.
    for (const print of what === "NOPs" ? [withOpcode] : [plain, after, withOpcode]) {
      const log = logOf(bytes, { stub }, print);
      expect(await compared(log, original)).toMatchObject({
        verdict: "no verdict",
        reason: expect.stringMatching(`At ${place}.* patch`),
      });
    }
  });

  test("with a jump that no longer has its condition gives no verdict, if that held elsewhere", async () => {
    const jumping = (jump: string) => com(`XRA A ! JNZ 0 ! NOP ! NOP ! ${jump} $+4 ! INR B ! INR A ! INR A ! JMP 0`);
    const { verdict, reason } = await compared(logOf(jumping("JMP"), { stub }), { bytes: jumping("JNZ") });
    expect([verdict, reason]).toEqual(["no verdict", expect.stringMatching("At 0106H.* patch")]);
  });

  test("into an instruction that a fault could imitate is said to be so, unless the opcode shows it", async () => {
    const bytes = source("6ADH", "ORA A ! DCR A ! INR A");
    const { faults } = await compared(logOf(bytes, { stub }), original);
    expect(faults.map(({ details }) => details.at(-1))).toEqual([expect.stringMatching("patch.* at 0107H")]);
    expect((await compared(logOf(bytes, { stub }, withOpcode), original)).verdict).toBe("no verdict");
    const everywhere = await compared(
      logOf(original.bytes, { stub, mistakes: [MISTAKES["CMC clears CY"]] }, withOpcode),
      original,
    );
    expect(everywhere.faults[0].details.join()).not.toContain("patch");
  });

  test("hides no fault", async () => {
    const log = logOf(source("7ADH", "JMP 10AH"), { stub, mistakes: [MISTAKES["CMC clears CY"]] });
    const { faults, difference, notes } = await compared(log, original);
    expect([faults.flatMap(({ opcodes }) => opcodes.map(nameOf)), difference!.instruction]).toEqual([["CMC"], "CMC"]);
    expect(notes[0]).toMatch(/patch/);
  });
});

describe("the instruction that is blamed", () => {
  test("is not DCR M alone, if INR M stored there before it", async () => {
    const bytes = com("LXI H,900H ! MVI M,50H ! INR M ! DCR M ! MOV A,M ! NOP ! JMP 0");
    const mistakes = [{ applies: (name: string) => name === "INR M", spoil: (cpu) => cpu.write(0x900, [0x57]) }];
    const log = logOf(bytes, { stub, mistakes }, ({ before }) => registers(before));
    expect(await titlesOf(log, { bytes })).toEqual([expect.stringContaining("INR M or DCR M stores wrongly")]);
  });

  test.each([plain, after])("is not an OUT at address 5 that the log never ran: %#", async (print) => {
    const bytes = com("LXI SP,900H ! MVI C,2 ! MVI E,41H ! CALL 5 ! INR D ! INR A ! INR B ! JMP 0");
    const mistakes = [{ applies: (name: string) => name === "RET", spoil: (cpu) => cpu.pc++ }];
    expect(await titlesOf(logOf(bytes, { stub, mistakes }, print), { bytes })).toEqual([
      "RET leaves PC 1 too high, unless CALL is at fault",
    ]);
  });

  const stax = spoils("STAX D", (cpu) => cpu.write(cpu.de, [7]));
  const ldax = spoils("LDAX D", (cpu) => cpu.a++);

  // biome-ignore format: a table
  test.each([
    ["CALL $+7 ! INR B ! JMP 0 ! RET", spoils("CALL", (cpu) => cpu.write(cpu.sp, [cpu.peek(cpu.sp) + 1])), /^RET.*, unless CALL is/],
    ["XRA A ! RNZ ! INR A ! CNZ $+7 ! INR B ! JMP 0 ! RNZ", spoils("RNZ", (cpu, { sp }) => cpu.sp !== sp && cpu.pc++), /^RNZ.*, unless CNZ is/],
    ["MVI M,2 ! INR M ! DCR M", spoils("MVI M", (cpu) => cpu.write(cpu.hl, [5])), /^DCR M.*, unless what it loads is/],
    ["STC ! PUSH PSW ! POP PSW", spoils("PUSH PSW", (cpu) => cpu.write(cpu.sp, [2])), /^POP PSW.*, unless PUSH PSW is/],
    ["STAX D ! LDAX D", stax, /^LDAX D.*, unless STAX D is/],
    ["MVI M,1 ! INR M ! MOV B,M", spoils("MOV B,M", (cpu) => cpu.b++), /^INR M stores wrongly or starts from a wrong byte.*, unless MOV B,M is/],
    ["STAX D ! LDAX D ! MVI M,1 ! LDAX D", stax, /^STAX D stores wrongly/],
    ["STAX D ! MOV B,M ! LDAX D", ldax, /^LDAX D gives a wrong result/],
    ["STAX D ! LDAX D ! MVI M,1 ! LDAX D", ldax, /^LDAX D gives a wrong result$/],
  ])("is named alone only if it was wrong with several partners: %s", async (source, mistakes, title) => {
    const bytes = com(`LXI SP,900H ! LXI D,800H ! LXI H,800H ! MVI A,3 ! ${source} ! NOP ! NOP ! JMP 0`);
    expect(await titlesOf(logOf(bytes, { stub, mistakes }), { bytes })).toEqual([expect.stringMatching(title)]);
  });
});

describe("an unknown game", () => {
  const steps = 12_000;

  test.each([
    [{ period: 1_667 }, [/too often/]],
    [{ period: 16_667, shift: (data: number, amount: number) => data >> amount }, [/shifter/]],
    [{ period: 16_667 }, []],
  ])("is held to the board: %o", async (hobby, titles) => {
    expect(await titlesOf(logOf(board.rom, { steps, ...hobby }), board)).toEqual(
      titles.map((title) => expect.stringMatching(title)),
    );
  });

  test("has its shifter checked, though it sets the amount only once, before any interrupt", async () => {
    const { bytes: rom } = assemble(`JMP go ! ORG 8 ! EI ! RET ! ORG 10H ! EI ! RET
      go: LXI SP,2400H ! MVI A,3 ! OUT 2 ! EI
      wait: DCR B ! JNZ wait
      loop: INR A ! OUT 4 ! OUT 4 ! IN 3 ! JMP loop`);
    const log = logOf(rom, { steps: 600, period: 1000, shift: (data) => data >> 8 });
    expect(await titlesOf(log, { rom })).toEqual([expect.stringMatching(/shifter/)]);
  });

  const tooOften = [expect.stringMatching(/too often/)];
  test.each([
    ["may catch up on the interrupts that it held back", { turns: 7000, frames: 4 }, []],
    ["may do so with a timer that runs twice as fast", { turns: 7000, frames: 10 }, []],
    ["may end its log while it catches up", { turns: 7000, frames: 4, calmSteps: 0 }, []],
    ["may not have more at once than it held back", { turns: 1, frames: 20 }, tooOften],
    ["may not keep up a fast rate because it started late", { turns: 7000, frames: 14, period: 4000 }, tooOften],
  ])("%s", async (_, { turns, frames, period = 90, calmSteps = 12_000 }, titles) => {
    const { bytes: rom } = assemble(`JMP go ! ORG 8 ! EI ! RET ! ORG 10H ! EI ! RET
      go: LXI SP,2400H ! OUT 6 ! LXI B,${turns}
      wait: DCX B ! MOV A,B ! ORA C ! JNZ wait ! EI ! JMP $`);
    const isRst1 = ({ before }: Step) => before.pc === 8;
    const [burst, calm] = [period, 16_667].map((period) => runHobby(rom, { period, steps: 4 * turns + 14_000 }).steps);
    const end = burst.indexOf(burst.filter(isRst1)[frames]);
    const steps = [...burst.slice(0, end), ...calm.slice(calm.findIndex(isRst1)).slice(0, calmSteps)];
    const log = textOf(steps, ({ before: r }) => `PC=${x(r.pc, 4)} SP=${x(r.sp, 4)}`);
    expect(await titlesOf(log, { rom })).toEqual(titles);
  });

  test("is no game if it works no port", async () => {
    const rom = assemble(recorded("irq.asm")).bytes;
    expect((await compared(logOf(rom, { steps, period: 300, vectors: [2] }), { rom })).verdict).toBe("agrees");
  });

  test("may lose every other interrupt to a long routine", async () => {
    const slow = "ORG 10H\nLXI B,800\nwait: DCX B\nMOV A,B\nORA C\nJNZ wait\nOUT 6\nEI\nRET";
    const rom = assemble(`JMP go\nORG 8\nJMP 10H\n${slow}\ngo: LXI SP,2400H\nEI\nJMP $`).bytes;
    expect((await compared(traced({ rom }, { limit: 40_000 }), { rom })).verdict).toBe("agrees");
  });
});

test("only the command line speaks of --partial", async () => {
  const cut = logOf(medley, { stub, steps: 20 });
  expect((await compared(cut, { bytes: medley })).reason).toMatch(/cut short on purpose, say so\.$/);
  expect((await compared(cut, { bytes: medley }, { partialHint: "add --partial" })).reason).toMatch(/--partial\.$/);
});
