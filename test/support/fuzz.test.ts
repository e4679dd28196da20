import { expect, test } from "vitest";
import { fuzz } from "./fuzz.ts";

const misbehave = (...faults: string[]) =>
  fuzz(
    ["test/support/faulty-parser.ts", "parse"],
    faults.map((fault) => [fault]),
    { megabytes: 32, seconds: 0.5 },
  );

test("results come back, and a Problem is no failure", async () => {
  expect(await misbehave("refuse", "fine")).toEqual([{ args: ["fine"], result: "fine" }]);
});

test.for(["crash", "dawdle", "hoard"])("a parser that is told to %s fails, and its input is named", async (fault) => {
  await expect(misbehave("fine", fault, "fine")).rejects.toThrow(`failed on [ '${fault}' ]`);
});
