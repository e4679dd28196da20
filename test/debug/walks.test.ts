import fc from "fast-check";
import { expect, test } from "vitest";
import { Arcade } from "../../src/arcade/arcade.ts";
import { CpmMachine } from "../../src/cpm/machine.ts";
import { Debugger } from "../../src/debug/debugger.ts";
import { homebrew } from "../timeline/homebrew.ts";

const place = fc.oneof(fc.nat(0x68), fc.integer({ min: 0x100, max: 0x140 }), fc.constantFrom(0x2002, 0x23fe, 0x6400));
const act = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.record({
      move: fc.oneof(
        fc.constantFrom("step", "stepOver", "stepOut", "continue", "nextLine", "nextFrame", "nextInterrupt"),
        fc.constantFrom("continue", "stepBack", "stepBackOver", "stepBackOut", "reverseContinue"),
        fc.record({ address: place }),
        fc.record({ instruction: fc.nat(50_000) }),
        fc.record({ cycle: fc.nat(400_000) }),
        fc.record({ lastWriteTo: place }),
      ),
      cycles: fc.nat(200_000),
    }),
  },
  fc.record({ break: fc.record({ on: fc.constantFrom("execute", "read", "write"), at: place }) }),
  fc.record({ break: fc.record({ on: fc.constantFrom("input", "output", "undocumented"), at: fc.nat(7) }) }),
  fc.record({ break: fc.record({ at: place, condition: fc.constant("a > 0xF0"), every: fc.constant(3) }) }),
  fc.record({ call: fc.constantFrom("recent", "callStack", "frameMap", "coverage", "profile", "detach") }),
);
const randomCode = fc
  .uint8Array({ minLength: 64, maxLength: 64 })
  .map((bytes) => bytes.filter((byte) => byte !== 0x76));

test.for([
  ["the board test", fc.constant((options) => new Arcade(homebrew, options))],
  ["a random ROM", randomCode.map((rom) => (options) => new Arcade({ rom }, options))],
  ["a random CP/M program", randomCode.map((bytes) => (options) => new CpmMachine(bytes, options))],
])("any walk of steps, breaks and reversals in %s ends in the state of a free run", ([, machines]) => {
  fc.assert(
    fc.property(machines, fc.array(act, { minLength: 8, maxLength: 20 }), (create, acts) => {
      const debug = new Debugger(create({ patience: 1 }));
      for (const act of acts) {
        if (act.move) debug.go(act.move, act.cycles);
        if (act.break) debug.break(act.break);
        if (act.call) debug[act.call](10_000);
      }
      const free = create({ engine: "interpreter" });
      free.runUntil(debug.cpu.cycles);
      const [{ ram, ...walked }, { ram: freeRam, ...expected }] = [debug.timeline.machine.snapshot(), free.snapshot()];
      expect(walked).toEqual(expected);
      expect(Buffer.compare(ram, freeRam)).toBe(0);
    }),
    { numRuns: 40 },
  );
});
