import fc from "fast-check";
import { BINARY, UNARY } from "../../src/asm/operators.ts";

const NAMES = "a f b c d e h l m bc de hl sp pc psw s z ac p cy inte address value cycles instructions frame line";
export const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 4, depthSize: "max" },
    fc.oneof(fc.constantFrom(...NAMES.split(" ")), fc.nat(9), fc.constantFrom(31, 255, 0x8000, 0xffff, 2 ** 31, 5e9)),
    tie("expression").chain((inner) => fc.constantFrom(`[${inner}]`, `{${inner}}`)),
    fc.tuple(fc.constantFrom(...UNARY.keys()), tie("expression")).map(([sign, a]) => `(${sign} (${a}))`),
    {
      weight: 6,
      arbitrary: fc
        .tuple(tie("expression"), fc.constantFrom(...BINARY.keys(), "&&", "==", "-"), tie("expression"))
        .map((parts) => `(${parts.join(" ")})`),
    },
  ),
}));

const time = fc.constantFrom("cycles", "instructions", "frame", "line");
const scaled = fc.constantFrom(
  "",
  "* 3",
  "- 5000",
  "/ 700",
  ">> 3",
  "<< 1",
  "% 2000",
  "% 7",
  "& 64",
  "& 0xf8",
  "& 5",
  "- 100",
  "+ b",
  "/ b",
  "* -1",
);
const bound = fc.oneof(fc.nat(9), fc.nat(262), fc.nat(100_000), fc.constant("a"));
const joined = (...parts) => fc.tuple(...parts).map((each) => `(${each.join(" ")})`);
const onTime = joined(
  joined(joined(time, scaled), fc.oneof(fc.constant(""), scaled)),
  fc.constantFrom("==", "!=", "<", ">=", "GT"),
  bound,
);

/** Few expressions are both true and false in one run, so most of these are made to be. */
export const condition = fc.oneof(
  expression.map(String),
  joined(expression, fc.constantFrom("& 1", "& 4", "% 3", "< b", "== 0")),
  onTime,
  joined(onTime, fc.constantFrom("&&", "||"), fc.oneof(onTime, expression)),
);
