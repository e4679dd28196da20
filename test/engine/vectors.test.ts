import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { Cpu } from "../../src/engine/cpu.ts";

const vectors = gunzipSync(readFileSync("test/fixtures/cpu-steps.jsonl.gz"))
  .toString()
  .trim()
  .split("\n")
  .map((l) => JSON.parse(l));
test("compiled", () => {
  let input = 0;
  const cpu = new Cpu({ input: () => input });
  for (const v of vectors) {
    cpu.state = { ...cpu.state, ...v.initial, halted: false, cycles: 0 };
    for (const [a, b] of v.ram) cpu.write(a, [b]);
    input = v.in?.[1];
    cpu.stepCompiled();
    expect({ ...cpu.state, inte: +cpu.inte, op: v.op }).toMatchObject({ ...v.final, cycles: v.cycles, op: v.op });
    for (const [a, , b] of v.ram) expect(cpu.peek(a)).toBe(b);
  }
});
