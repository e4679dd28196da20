import { expect, test } from "vitest";
import { frameEnd } from "../../src/arcade/beam.ts";
import { onArcade, where } from "./programs.ts";

const COUNTER = `
count   equ 2100h
main:   lxi h,count+4000h
early:  shld 2200h
loop:   inx b
bump:   inr m
load:   lda count+8000h
shift:  out 4+8
ask:    in 1+4
        jmp loop`;

test("a condition may use registers, memory and symbols, going either way", () => {
  const debug = onArcade(COUNTER);
  debug.break({ at: "loop", condition: "b == 0x10 && [hl] > 3 && [count] % 2 == 0" });
  const stops = ["continue", "continue", "continue", "reverseContinue"].map((move) => {
    debug.go(move);
    return debug.cpu.bc;
  });
  expect(stops).toEqual([0x1004, 0x1006, 0x1008, 0x1006]);
  expect(where(debug)).toBe("loop");
});

test("a hit count stops at every so many hits, and counts back across checkpoints", () => {
  const debug = onArcade(COUNTER);
  const breakpoint = debug.break({ at: "tick", every: 700 });
  debug.continue();
  debug.continue();
  expect([breakpoint.hits, debug.timeline.machine.frame]).toEqual([1400, 700]);
  debug.reverseContinue();
  expect([where(debug), debug.timeline.machine.frame]).toEqual(["tick", 350]);
});

test.for([
  [{ on: "write", at: "count", condition: "value == 3" }, "bump", 3],
  [{ on: "write", at: 0x21f0, to: 0x220f }, "early", 0],
  [{ on: "read", at: 0xe100, condition: "pc != bump" }, "load", 1],
  [{ on: "output", at: 4, condition: "value > 1" }, "shift", 2],
  [{ on: "input", at: 1 }, "ask", 9],
])("%j stops before %s, through mirrors", ([options, place, value]) => {
  const debug = onArcade(COUNTER);
  debug.break(options);
  expect(debug.continue()).toMatchObject({ reason: "breakpoint", value });
  expect(where(debug)).toBe(place);
  const stopped = debug.cpu.state;
  debug.step();
  debug.reverseContinue();
  expect(debug.cpu.state).toEqual(stopped);
  debug.continue(100_000);
  expect(debug.cpu.instructions).toBeGreaterThan(stopped.instructions);
});

test("an undocumented opcode and a watchdog reset stop the run at the culprit", () => {
  const debug = onArcade("odd: db 8\n di\nstuck: jmp stuck");
  debug.break({ on: "undocumented" });
  debug.break({ on: "watchdog" });
  const stops = ["continue", "continue", "continue", "reverseContinue"].map((move) => {
    debug.go(move);
    return `${where(debug)} ${debug.timeline.machine.frame}`;
  });
  expect(stops).toEqual(["odd 0", "stuck 254", "odd 255", "stuck 254"]);
});

test("the last write is found however long ago it was, and a search that is given up moves nothing", () => {
  const debug = onArcade(COUNTER);
  debug.continue(frameEnd(1000));
  const present = debug.cpu.state;
  const search = debug.begin({ lastWriteTo: 0x2201 });
  expect(search.advance(1).reason).toBe("limit");
  expect(search.advance(1e7).reason).toBe("limit");
  expect(search.progress).toBeCloseTo(0.75, 1);
  expect(debug.lastWriteTo(0x2300).reason).toBe("unwritten");
  expect(debug.cpu.state).toEqual(present);
  expect(debug.lastWriteTo(0x2201)).toEqual({ reason: "written", address: 0x2201, value: 0x61 });
  expect(where(debug)).toBe("early");
});

test("an edit can be the last write", () => {
  const debug = onArcade(COUNTER);
  debug.go({ instruction: 50 });
  debug.poke(0x2201, 7);
  debug.go({ instruction: 90 });
  expect([debug.lastWriteTo(0x6201).reason, debug.cpu.instructions]).toEqual(["edited", 50]);
});

test.for([
  [{ at: "nowhere" }, "is not defined"],
  [{ at: 0, condition: "a ==" }, "value is missing"],
  [{ at: 0x10000 }, "An address cannot be 0x10000"],
  [{ on: "input", at: 256 }, "A port cannot be"],
  [{ on: "write", at: 5, to: 4 }, "end of the range"],
  [{ at: 0, every: 0 }, "hit count"],
])("%j is refused", ([options, cause]) => {
  expect(() => onArcade(COUNTER).break(options)).toThrow(cause);
});
