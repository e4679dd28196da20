import fc from "fast-check";
import { expect, test } from "vitest";
import { NUMBERS } from "../../src/asm/arithmetic.ts";
import { compileExpression } from "../../src/asm/expression.ts";
import { fuzz } from "../support/fuzz.ts";
import { evaluate } from "./evaluate.ts";

test.each([
  ["a == 0x10 && [hl] > 3", 1],
  ["a == 10H && [hl] > 4", 0],
  ["{hl}", 0x1204],
  ["[hl + 1]", 0x12],
  ["a & 0x0F == 0", 1],
  ["!a || a != $10", 0],
  ["cycles > 5000000000", 1],
  ["cycles % 7", 6e9 % 7],
  ["1 << 2 + 1", 8],
  ["12 / -3 * 2", -8],
  ["high {hl} - 1", 0x11],
])("%s is %d", (text, value) => {
  expect(evaluate(text)).toBe(value);
});

test("an expression is compiled once and reads the state each time", () => {
  let a = 1;
  const twice = compileExpression("a * 2", { arithmetic: NUMBERS, name: () => () => a++ });
  expect([twice(), twice()]).toEqual([2, 4]);
});

test("arithmetic agrees with JavaScript's on whole numbers", () => {
  const operations = {
    "+": (a, b) => a + b,
    "-": (a, b) => a - b,
    "*": (a, b) => a * b,
    "&": (a, b) => a & b,
    "|": (a, b) => a | b,
    "^": (a, b) => a ^ b,
    "<": (a, b) => Number(a < b),
  };
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      fc.integer({ min: -20, max: 20 }).map((value) => ({ text: `${value}`, value })),
      fc.tuple(tie("tree"), fc.constantFrom(...Object.keys(operations)), tie("tree")).map(([a, sign, b]) => ({
        text: `(${a.text} ${sign} ${b.text})`,
        value: operations[sign](a.value, b.value),
      })),
    ),
  }));
  fc.assert(fc.property(tree, ({ text, value }) => evaluate(text) === value));
});

test("any text is an expression or a Problem", async () => {
  const piece = fc.constantFrom(
    ..."a hl toString 1 0x 9h $ ' 'x' ( ) [ ] { } + - * / % ! ~ && == < not low , é".split(" "),
    " ",
  );
  const huge = ["(", "-", "1+", "9", "'", "a", " "].map((text) => text.repeat(200_000));
  const text = fc.oneof(
    { weight: 60, arbitrary: fc.string({ unit: piece }) },
    { weight: 39, arbitrary: fc.string() },
    { weight: 1, arbitrary: fc.constantFrom(...huge) },
  );
  const calls = await fuzz(["test/asm/evaluate.ts", "evaluate"], fc.tuple(text));
  expect(new Set(calls.map(({ result }) => typeof result))).toEqual(new Set(["number"]));
});
