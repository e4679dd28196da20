import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Arcade } from "../../src/arcade/arcade.ts";
import { assemble } from "../../src/asm/assemble.ts";
import { BINARY, UNARY } from "../../src/asm/operators.ts";
import { Debugger } from "../../src/debug/debugger.ts";
import { compileFormula } from "../../src/debug/expressions.ts";
import { Names } from "../../src/debug/names.ts";
import { Cpu } from "../../src/engine/cpu.ts";
import { DATA, randomProgram } from "../engine/random-program.ts";
import { onArcade } from "./programs.ts";

const NAMES = "a f b c d e h l m bc de hl sp pc psw s z ac p cy inte address value cycles instructions frame line";
const { condition } = fc.letrec((tie) => ({
  condition: fc.oneof(
    { maxDepth: 4, depthSize: "max" },
    fc.oneof(fc.constantFrom(...NAMES.split(" ")), fc.nat(9), fc.constantFrom(31, 255, 0x8000, 0xffff, 2 ** 31, 5e9)),
    tie("condition").chain((inner) => fc.constantFrom(`[${inner}]`, `{${inner}}`)),
    fc.tuple(fc.constantFrom(...UNARY.keys()), tie("condition")).map(([sign, a]) => `(${sign} (${a}))`),
    {
      weight: 6,
      arbitrary: fc
        .tuple(tie("condition"), fc.constantFrom(...BINARY.keys(), "&&", "==", "-"), tie("condition"))
        .map((parts) => `(${parts.join(" ")})`),
    },
  ),
}));

/** Every hit at which the condition holds, asked in JavaScript, with or without its filter in front. */
function hits(program, text, filtered) {
  const cpu = new Cpu({ patience: 0.1, wiring: MIRRORED, engine: filtered ? "recompiler" : "interpreter" });
  const formula = compileFormula(text, cpu, new Names());
  const found = [];
  const ask = (address, value) => void (formula(address, value) && found.push(`${cpu.cycles} ${address}`));
  const breakpoints = Array.from({ length: 40 }, (_, index) => 5 * index);
  cpu.write(0, program);
  cpu.sp = DATA + 0x100;
  cpu.attach({
    breakpoints,
    breakpointFilter: formula.filter,
    onBreakpoint: () => ask(cpu.home(cpu.pc), cpu.peek(cpu.pc)),
    writes: Array.from({ length: 0x100 }, (_, index) => DATA + index),
    writeFilter: formula.filter,
    onWrite: ask,
  });
  const mayHold = formula.mayHoldWithin(10_000);
  cpu.run(10_000);
  return { found, mayHold };
}
const MIRRORED = { memory: { home: (address) => address & 0x7fff, isRam: () => true } };

test("a compiled condition loses no hit, on random programs", () => {
  const comparison = fc.tuple(condition, fc.constantFrom("& 1", "& 4", "% 3", "< b", "== 0")).map((p) => p.join(" "));
  fc.assert(
    fc.property(randomProgram, fc.oneof(condition, comparison), (program, text) => {
      const expected = hits(program, `${text}`, false);
      expect(hits(program, `${text}`, true).found).toEqual(expected.found);
      if (expected.found.length > 0) expect(expected.mayHold).toBe(true);
    }),
    { numRuns: Number(process.env.RUNS ?? 300), endOnFailure: true },
  );
});

test.for([..."afbcdehl", "bc", "de", "hl", "sp"])("a compiled condition reads %s as the CPU has it", (name) => {
  // Each register counts at a pace of its own.
  const program = assemble(" INX B\n INX D\n INX D\n DAD D\n INR B\n INR D\n INX SP\n ADI 7\n JMP 0").bytes;
  const { found } = hits(program, `${name} % 5 == 2`, false);
  expect(found.length).toBeGreaterThan(0);
  expect(hits(program, `${name} % 5 == 2`, true).found).toEqual(found);
});

const BUSY = `
main:   lxi h,2400h
fill:   mov m,l
        inx h
        mov a,h
        cpi 30h
        jnz fill
        push h
        pop h
        lhld 2000h
        inx h
count:  shld 2000h
        jmp main`;

test.for([
  { at: "fill", condition: "hl == 0x2800 && {0x2000} == 500" },
  { on: "write", at: 0x2000, to: 0x3fff, condition: "address == 0x2800 && {0x2000} == 500" },
  // The second byte of a word is written after the first.
  { on: "write", at: 0x2001, condition: "{0x2000} == 0x01F5" },
])("%j is asked of few of its hits, and stops at the right one", (options) => {
  const debug = onArcade(BUSY);
  const breakpoint = debug.break(options);
  const asked = vi.fn(breakpoint.when);
  breakpoint.when = Object.assign(asked, breakpoint.when);
  expect(debug.continue().reason).toBe("breakpoint");
  expect(debug.evaluate("{0x2000}")).toBe(500);
  expect(asked.mock.calls.length).toBeLessThan(0.05 * 500 * 0xc00);
});

test("a condition on the time is asked only near that time, going either way", () => {
  const debug = onArcade("main: jmp main");
  const breakpoint = debug.break({ at: "tick", condition: "frame == 5000" });
  const asked = vi.fn(breakpoint.when);
  breakpoint.when = Object.assign(asked, breakpoint.when);
  for (const move of ["continue", "continue", { cycle: 4e8 }, "reverseContinue"]) debug.go(move);
  expect([breakpoint.hits, debug.evaluate("frame")]).toEqual([2, 5000]);
  expect(asked.mock.calls.length).toBeLessThan(2000);
});

test("a changed condition replaces the one that was compiled in", () => {
  const debug = new Debugger(new Arcade({ rom: onArcade(BUSY).cpu.memory.slice(0, 0x100) }));
  for (const on of ["write", "execute"]) {
    const place = on === "write" ? { at: 0x2400, to: 0x2fff } : { at: 0, to: 0xff };
    const never = debug.break({ on, ...place, condition: "hl == 0x3333" });
    expect(debug.continue(2e7).reason).toBe("limit");
    debug.breakpoints.delete(never);
    debug.break({ on, ...place, condition: "hl == 0x2abc" });
    expect(debug.continue(2e5).reason).toBe("breakpoint");
    debug.breakpoints.clear();
  }
});
