import { expect, test } from "vitest";
import { explain } from "../../src/cpu/manual.ts";
import { FLAG_BITS } from "../../src/cpu/registers.ts";
import { referenceVectors } from "../support/cpm.ts";

const vectors = referenceVectors();

test("the manual names exactly the flags and cycles that the vectors show", () => {
  for (let code = 0; code < 256; code++) {
    const cases = vectors.filter(({ op }) => op === code);
    const changed = Object.keys(FLAG_BITS).filter((flag) =>
      cases.some(({ initial, final }) => ((initial.f ^ final.f) >> FLAG_BITS[flag]) & 1),
    );
    const { summary, flags, cycles } = explain(code);
    // SBB A leaves the carry as it found it.
    if (code !== 0x9f) expect(Object.keys(flags).sort(), summary).toEqual(changed.sort());
    expect(new Set(cycles.match(/\d+/g).map(Number)), summary).toEqual(new Set(cases.map((each) => each.cycles)));
    expect(summary).not.toMatch(/undefined|\{/);
  }
});

test("it speaks of the instruction's own operands", () => {
  expect(explain(0x70).summary).toBe("Copies B to the byte at HL.");
  expect(explain(0xcb).summary).toMatch(/^Undocumented; acts as JMP/);
});
