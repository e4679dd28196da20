import { expect, test } from "vitest";
import { Arcade } from "../../src/arcade/arcade.ts";
import { CYCLES_PER_FRAME, frameEnd } from "../../src/arcade/beam.ts";
import { bundledGame } from "../../src/bundled/game.ts";
import { CallStack } from "../../src/debug/call-stack.ts";
import { Debugger } from "../../src/debug/debugger.ts";
import { onArcade, onCpm } from "./programs.ts";

const NESTED = `
        call outer
        call outer
        hlt
dead:   nop
outer:  call inner
        ret
inner:  xchg
        ret`;

test("the profile gives the data sheet's cycles to each routine", () => {
  const debug = onCpm(NESTED);
  debug.continue();
  const { routines, cycles } = debug.profile(1000);
  expect(routines).toEqual([
    { routine: debug.evaluate("outer"), calls: 2, self: 2 * (17 + 10), total: 2 * (17 + 10 + 4 + 10) },
    { routine: undefined, calls: 0, self: 10 + 17 + 17 + 7, total: cycles },
    { routine: debug.evaluate("inner"), calls: 2, self: 2 * (4 + 10), total: 2 * (4 + 10) },
  ]);
});

test("an interrupt's time is not charged to the code that it interrupts", () => {
  const debug = onArcade("main: jmp main");
  debug.continue(frameEnd(10) + 5000);
  const { routines, cycles } = debug.profile(CYCLES_PER_FRAME);
  const handler = 11 + (11 + 17 + 10 + 4 + 10) + (10 + 10);
  expect(routines.find(({ routine }) => routine === 0x10)).toMatchObject({ calls: 1, total: handler });
  expect(routines[0]).toMatchObject({ routine: undefined, total: cycles - 2 * handler - 10 });
});

test("coverage marks what has run since the start, and nothing else", () => {
  const debug = onArcade("main: lxi b,0\nspin: dcx b\n mov a,b\n ora c\n jnz spin\nlate: jmp late\ndead: nop");
  debug.continue(frameEnd(600));
  const ran = debug.coverage();
  const marks = ["boot", "boot + 1", "tick", "late", "dead"].map((place) => ran[debug.evaluate(place)]);
  expect(marks).toEqual([1, 0, 1, 1, 0]);
});

test("the history lists the last instructions with the registers that they found", () => {
  const debug = onArcade("main: inr a\n jmp main");
  debug.go("nextInterrupt");
  const [previous, last] = debug.recent().history.slice(-2);
  expect(last).toMatchObject({ interrupt: true, bytes: [0xcf], instructions: debug.cpu.instructions - 1 });
  debug.go({ instruction: previous.instructions });
  expect(previous).toMatchObject(debug.cpu.state);
});

test("the frame map places interrupts, port writes and video writes against the beam", () => {
  const debug = onArcade("main: hlt\n mvi a,7\n sta 7000h\n sta 2000h\n jmp main");
  debug.continue(frameEnd(5) + 5000);
  expect(debug.frameMap().slice(-3)).toMatchObject([
    { kind: "interrupt", line: 224, cycle: 0, value: 2 },
    { kind: "output", line: 224, cycle: 11 + 11 + 17, address: 6 },
    { kind: "write", line: 224, cycle: 83 + 7, address: 0x3000, value: 7 },
  ]);
  expect(debug.frameMap().map(({ line }) => line)).toEqual([96, 96, 96, 224, 224, 224]);
});

test("the call stack found by searching is the one that following every instruction gives", async () => {
  const landfall = await bundledGame("landfall");
  const [debug, followed] = [new Debugger(new Arcade(landfall)), new Arcade(landfall)];
  const stack = new CallStack(followed.cpu);
  const outline = (calls) => calls.map(({ routine, from, slot, interrupt }) => [routine, from, slot, interrupt]);
  while (followed.cpu.cycles < 3e6) {
    debug.continue(123_457);
    while (followed.cpu.cycles < debug.cpu.cycles) {
      stack.before();
      followed.runUntil(followed.cpu.cycles + 1);
      stack.after();
    }
    expect(outline(debug.callStack())).toEqual(outline(stack.calls.toReversed()));
  }
});
