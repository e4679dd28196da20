import { expect, test } from "vitest";
import { Arcade } from "../../src/arcade/arcade.ts";
import { Debugger } from "../../src/debug/debugger.ts";
import { Timeline } from "../../src/timeline/timeline.ts";
import { onArcade, onCpm, where } from "./programs.ts";

const SLOW = `
main:   call slow
back:   nop
next:   jmp main
slow:   lxi b,5000
spin:   dcx b
        mov a,b
        ora c
        jnz spin
        ret`;

test("step over waits out the interrupts inside a call, and step back over undoes it", () => {
  const debug = onArcade(SLOW);
  debug.runTo("main");
  const before = debug.cpu.state;
  debug.stepOver();
  expect([where(debug), debug.cpu.bc]).toEqual(["back", 0]);
  // The call is longer than the stretch in which calls are followed exactly.
  expect(debug.cpu.cycles).toBeGreaterThan(5000 * 24);
  debug.stepBackOver();
  expect(debug.cpu.state).toEqual(before);
});

test("step enters a waiting interrupt; step over, either way, passes it", () => {
  const debug = onArcade("main: rept 20\n inx b\n endm\n jmp main");
  debug.go("nextFrame");
  const { pc, bc, instructions } = debug.cpu;
  debug.step();
  expect(where(debug)).toBe("handler");
  debug.stepBack();
  debug.stepOver();
  expect([debug.cpu.pc, debug.cpu.bc, debug.cpu.instructions]).toEqual([pc + 1, bc + 1, instructions + 9]);
  debug.stepBackOver();
  debug.stepBackOver();
  expect([debug.cpu.pc, debug.cpu.bc, debug.cpu.instructions]).toEqual([pc - 1, bc - 1, instructions - 1]);
});

const TRICKS = `
main:   call inline
        db 7, 0
past:   call outer
home:   call deep
last:   hlt
inline: pop h
popped: mov a,m
        inx h
        call leaf
        ora a
        jnz popped
        pchl
leaf:   ret
outer:  call quit
never:  hlt
quit:   pop h
gone:   ret
deep:   inr d
        mov a,d
        cpi 3
again:  cnz deep
out_:   ret`;

test.for([
  ["main", "stepOver", "past"],
  ["popped", "stepOut", "past"],
  ["past", "stepOver", "home"],
  ["outer", "stepOver", "home"],
  ["gone", "stepOut", "home"],
  ["past", "stepBackOver", "main"],
  ["home", "stepBackOver", "past"],
  ["leaf", "stepBackOut", "popped+2"],
])("from %s, %s is not fooled by a popped return address, and ends at %s", ([from, move, to]) => {
  const debug = onCpm(TRICKS);
  debug.runTo(from);
  expect(debug.go(move)).toEqual({ reason: "arrived" });
  expect(where(debug)).toBe(to);
});

test("step over a recursive call ends at its own depth", () => {
  const debug = onCpm(TRICKS);
  debug.runTo("again");
  const { sp } = debug.cpu;
  debug.stepOver();
  expect([where(debug), debug.cpu.sp, debug.cpu.d]).toEqual(["out_", sp, 3]);
});

test("the call stack shows an interrupt as such, above a call made long before", () => {
  const debug = onArcade(SLOW);
  debug.continue(100_000);
  debug.runTo("tick");
  const calls = debug.recent().calls.map(({ routine, interrupt }) => [debug.names.describe(routine), interrupt]);
  expect(calls).toEqual([
    ["tick", false],
    ["handler", true],
    ["slow", false],
  ]);
  debug.stepOut();
  debug.stepOut();
  expect(where(debug)).toMatch(/^spin/);
  debug.stepOut();
  expect(where(debug)).toBe("back");
});

test("step out searches for an old call in slices, with the machine still, and then returns from it", () => {
  const debug = onArcade(`
main:   call slow
back:   jmp back
slow:   mvi d,40
spin:   dcx b
        mov a,b
        ora c
        jnz spin
        dcr d
        jnz spin
        ret`);
  // Each of the 40 rounds is 65,536 turns of 24 cycles.
  debug.continue(39 * 65_536 * 24);
  const before = debug.cpu.state;
  const journey = debug.begin("stepOut");
  const shares = [...journey.groundwork].map(({ progress }) => progress);
  expect(shares.length).toBeGreaterThan(2);
  expect(shares).toEqual(shares.toSorted((one, other) => one - other));
  expect(shares.at(-1)).toBeCloseTo(1);
  expect(debug.cpu.state).toEqual(before);
  expect([journey.advance(1e7).reason, where(debug), debug.cpu.d]).toEqual(["arrived", "back", 0]);
});

const LONG_HANDLER = `
main:   call outer
outer:  lxi h,outer     ; data that looks like a return address
        push h
        call wait
wait:   jmp wait
stuck:  call inner
inner:  out 6
        jmp inner`;

test.for([1e5, 3e7])(
  "after %i cycles the call stack still shows an interrupt, and takes no data for a call",
  (cycles) => {
    const debug = onArcade(LONG_HANDLER);
    debug.poke("tick", 0xc3);
    debug.poke("tick + 1", debug.evaluate("stuck"));
    debug.poke("tick + 2", 0);
    debug.continue(cycles + 50_000);
    const before = debug.cpu.state;
    const calls = debug
      .callStack()
      .map(({ routine, interrupt }) => debug.names.describe(routine) + (interrupt ? "!" : ""));
    expect(calls).toEqual(["inner", "tick", "0008!", "wait", "outer"]);
    expect(debug.cpu.state).toEqual(before);
    const callers = calls.map(() => debug.go("stepBackOut") && where(debug));
    expect(callers).toEqual(["stuck", "handler+1", "wait", "outer+4", "main"]);
  },
);

test("the beam's moves end on the next line, frame and interrupt", () => {
  const debug = onArcade(SLOW);
  const arcade = debug.timeline.machine;
  debug.go("nextLine");
  expect(arcade.beam.line).toBe(225);
  debug.go("nextInterrupt");
  expect([arcade.beam.line, debug.cpu.pc]).toEqual([96, 8]);
  debug.go("nextFrame");
  expect([arcade.beam.line, arcade.frame]).toEqual([224, 1]);
});

test("a step from HLT waits for the interrupt, and a step back returns to just after the HLT", () => {
  const debug = onArcade("main: hlt\n jmp main");
  debug.runTo("main");
  debug.step();
  const halted = debug.cpu.state;
  debug.step();
  expect(debug.cpu.pc).toBe(8);
  debug.stepBack();
  expect(debug.cpu.state).toEqual(halted);
});

test("a jump far into a replay is made in slices, and one into the past is exact", () => {
  // NOPs, four cycles each.
  const debug = new Debugger(new Timeline(new Arcade({ rom: new Uint8Array(1) }), { end: 7e11 }));
  expect([debug.begin({ cycle: 7e11 }).advance(4000).reason, debug.cpu.cycles]).toEqual(["limit", 4000]);
  expect([debug.go({ cycle: 398 }).reason, debug.cpu.instructions]).toEqual(["arrived", 100]);
});

test("going back past an edit undoes it, and going forward makes it again", () => {
  const debug = onArcade(SLOW);
  debug.go({ instruction: 100 });
  debug.poke(0x2100, 5);
  debug.poke("slow + 1", 1);
  debug.setRegister("e", 9);
  const edited = () => ["[2100h]", "[slow + 1]", "e"].map((text) => debug.evaluate(text));
  debug.stepBack();
  expect(edited()).toEqual([0, 5000 & 0xff, 0]);
  debug.step();
  expect(edited()).toEqual([5, 1, 9]);
});

test("a CP/M program blocks at its end and while it waits for a key, and the start bounds the past", () => {
  const debug = onCpm(" mvi c,1\n call 5\n jmp 0");
  expect(debug.stepBack().reason).toBe("start");
  expect(debug.continue().reason).toBe("blocked");
  debug.timeline.apply({ key: 65 });
  expect([debug.continue().reason, debug.timeline.machine.status, debug.cpu.a]).toEqual(["blocked", "exited", 65]);
  debug.stepBack();
  expect(debug.timeline.machine.status).toBe("running");
  expect([debug.reverseContinue().reason, debug.cpu.cycles]).toEqual(["start", 0]);
});
