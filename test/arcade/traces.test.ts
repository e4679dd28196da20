import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Arcade } from "../../src/arcade/arcade.ts";
import { crc32 } from "../../src/base/crc32.ts";
import { ENGINES } from "../../src/engine/cpu.ts";

test.for(ENGINES)("the homebrew trace matches MAME on the %s", (engine) => {
  const trace = JSON.parse(readFileSync("test/fixtures/traces/homebrew/board.json", "utf8"));
  const arcade = new Arcade({ rom: readFileSync("test/fixtures/traces/homebrew/board.bin") }, { engine });
  for (const [name, setting] of Object.entries(trace.dips)) arcade.setSwitch(name, setting);
  const crcs = Array.from({ length: trace.frames }, () => {
    for (const [frame, control, pressed] of trace.inputs)
      if (frame === arcade.frame) arcade.apply({ control, pressed });
    arcade.runFrames();
    return crc32(arcade.ram);
  });
  expect(crcs).toEqual(trace.ram);
});
