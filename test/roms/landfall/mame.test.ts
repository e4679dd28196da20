import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { joinSegments, readIntelHex } from "../../../src/base/intel-hex.ts";
import { ENGINES } from "../../../src/engine/cpu.ts";
import { playScenario } from "../../support/traces.ts";

const fixture = (name: string) => readFileSync(`test/fixtures/landfall/${name}`, "utf8");

test.for(ENGINES)("a played game has MAME's RAM on every frame, on the %s", (engine) => {
  const rom = joinSegments(readIntelHex(fixture("classic.hex"), "classic.hex")).bytes;
  const trace = JSON.parse(fixture("classic.json"));
  expect(playScenario({ rom }, trace, { engine }).ram).toEqual(trace.ram);
});
