/** Gets the laps of a waiting loop past the breakpoints in it, without running them. */
import { add, less, onlyIf, sub, times, type Value } from "../../cpu/value.ts";
import type { Time } from "../probe.ts";
import type { Code, Label } from "../wasm/code.ts";
import type { Elapsed, Repeat } from "./breakpoints.ts";
import { countsOf, type Hit, isDecided, needsHandler, spend } from "./filters.ts";

/** If a condition on the time may change during a wait, it is judged for this many laps at once. */
const BATCH_LAPS = 64;
/** A batch that is still in doubt is judged lap by lap, with this many written out in a row. */
const ROW_LAPS = 8;

const lesser = (a: Value, b: Value) => add(b, onlyIf(less(a, b), sub(a, b)));

/** Lets up to `most` more laps go by, through `skip`, and stops short of any that needs the handler. */
export function passLaps(
  code: Code,
  repeats: readonly Repeat[],
  most: Value,
  lap: Elapsed,
  skip: (laps: Value) => void,
): void {
  const left = code.newVariable();
  code.assign(left, most);
  if (repeats.length === 0) {
    skip(left);
    return;
  }
  const lengthOf = (laps: Value): Time => ({
    cycles: times(laps, lap.cycles),
    instructions: times(laps, lap.instructions),
  });
  const pass = (laps: Value, hits: readonly Hit[], refused: Label) => {
    for (const hit of hits) code.branchIf(needsHandler([hit], lengthOf(laps).instructions), true, refused);
    spend(code, countsOf(hits));
    skip(laps);
    code.assign(left, sub(left, laps));
  };

  const batch = code.newVariable();
  const wholeBatch = repeats
    .flatMap((repeat) => repeat(lengthOf(1), lengthOf(batch)))
    .map((hit) => ({ ...hit, count: hit.surely && times(batch, hit.surely) }));
  const passLapByLap = (done: Label) => {
    const delays = Array.from({ length: ROW_LAPS }, (_, index) => lengthOf(index + 1));
    const row = delays.flatMap((delay) => repeats.flatMap((repeat) => repeat(delay)));
    if (!row.every(isDecided)) return code.branch(done);
    code.loop((nextRow) => {
      code.branchIf(less(left, ROW_LAPS), true, done);
      pass(ROW_LAPS, summed(code, row), done);
      code.assign(batch, sub(batch, ROW_LAPS));
      code.branchIf(less(0, batch), true, nextRow);
    });
  };

  code.assign(batch, left);
  code.block((done) => {
    if (wholeBatch.every(isDecided)) return pass(batch, wholeBatch, done);
    code.loop((nextBatch) => {
      code.block((passed) => {
        code.block((inDoubt) => {
          pass(batch, wholeBatch, inDoubt);
          code.branch(passed);
        });
        // The first try is for the whole wait.
        code.branchIf(less(BATCH_LAPS, batch), true, passed);
        passLapByLap(done);
      });
      code.assign(batch, lesser(left, BATCH_LAPS));
      code.branchIf(batch, true, nextBatch);
    });
  });
}

/** One hit for each allowance, which stands for all of these that draw on it. */
function summed(code: Code, hits: readonly Hit[]): Hit[] {
  const sums = new Map<number, Value>();
  for (const { allowance, surely } of hits) sums.set(allowance, add(sums.get(allowance) ?? 0, surely));
  return [...sums].map(([allowance, sum]) => {
    const count = code.hold(sum);
    const any = less(0, count);
    return { allowance, count, maybe: any, surely: any };
  });
}
