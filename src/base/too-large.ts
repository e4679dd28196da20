import { grouped } from "./format.ts";
import { Problem } from "./problem.ts";

/** `what` names the kind of file: "a CP/M program". */
export function tooLarge(file: string, what: string, mostBytes: number): Problem {
  const message = `${file} is too large for ${what}: the limit is ${grouped(mostBytes)} bytes.`;
  return new Problem("too-large", message, "Check that it is the right file.");
}
