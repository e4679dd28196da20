import fc from "fast-check";
import { expect, test } from "vitest";
import { compileExpression } from "../../src/asm/expression.ts";
import { Problem } from "../../src/base/problem.ts";

const state = { a: 0x10, hl: 0xffff, cycles: 6e9 };
const memory = { 65535: 4, 0: 0x12 };
const compile = (text: string) =>
  compileExpression(text, {
    name: (name) => (Object.hasOwn(state, name) ? () => state[name] : undefined),
    peek: (address) => memory[address] ?? 0,
  });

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
  expect(compile(text)()).toBe(value);
});

test("an expression is compiled once and reads the state each time", () => {
  let a = 1;
  const twice = compileExpression("a * 2", { name: () => () => a++ });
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
  fc.assert(fc.property(tree, ({ text, value }) => compile(text)() === value));
});

test("any text is an expression or a Problem", () => {
  const piece = fc.constantFrom(
    ..."a hl toString 1 0x 9h $ ' 'x' ( ) [ ] { } + - * / % ! ~ && == < not low , é".split(" "),
    " ",
  );
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: piece }), fc.string()), (text) => {
      let value: unknown;
      try {
        value = compile(text)();
      } catch (error) {
        return error instanceof Problem;
      }
      return typeof value === "number";
    }),
    { numRuns: 3000 },
  );
});
