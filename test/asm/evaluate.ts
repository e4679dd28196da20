import { NUMBERS } from "../../src/asm/arithmetic.ts";
import { compileExpression } from "../../src/asm/expression.ts";

const state = { a: 0x10, hl: 0xffff, cycles: 6e9 };
const memory = { 65535: 4, 0: 0x12 };

/** An expression's value on a made-up machine. */
export const evaluate = (text: string): number =>
  compileExpression(text, {
    arithmetic: NUMBERS,
    name: (name) => (Object.hasOwn(state, name) ? () => state[name] : undefined),
    peek: (address) => memory[address] ?? 0,
  })();
