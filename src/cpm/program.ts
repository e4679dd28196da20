/** Which files are CP/M programs. */

import { byteText } from "../base/format.ts";
import { looksLikeIntelHex } from "../base/intel-hex.ts";
import { Problem } from "../base/problem.ts";
import { kindBySignature } from "../base/signatures.ts";
import { tooLarge } from "../base/too-large.ts";
import { MOST_PROGRAM_BYTES } from "./systems.ts";

/** Words that every build of a well-known test program holds, whatever its file is called. */
const TEST_PROGRAM =
  /CPU IS OPERATIONAL|instruction exerciser|Preliminary tests complete|DIAGNOSTICS II|8080 self-check/;

/** Lines of ASCII, perhaps after a byte-order mark, and perhaps padded with Ctrl-Z as old text files are. */
function isText(content: string): boolean {
  const start = content.slice(0, 512).split("\x1a")[0]!;
  return start.includes("\n") && /^(\xef\xbb\xbf)?[\t\n\r -~]+$/.test(start);
}

/** Whether a file is to run under CP/M rather than on the arcade board: a `.com` file, or a known test program. */
export function runsUnderCpm(name: string, bytes: Uint8Array): boolean {
  if (/\.com$/i.test(name)) return true;
  if (bytes.length > MOST_PROGRAM_BYTES) return false;
  const content = byteText(bytes);
  return TEST_PROGRAM.test(content) && !notAProgram(content);
}

/** Refuses a file that cannot be a CP/M program, and says what it is instead. */
export function checkProgram(name: string, bytes: Uint8Array): void {
  if (bytes.length > MOST_PROGRAM_BYTES) throw tooLarge(name, "a CP/M program", MOST_PROGRAM_BYTES);
  const [what, remedy] = notAProgram(byteText(bytes)) ?? [];
  if (what) throw new Problem("not-a-program", `${name} is ${what}, not a CP/M program.`, remedy!);
}

function notAProgram(content: string): [what: string, remedy: string] | undefined {
  if (content === "") return ["empty", "Download or build it again."];
  const kind = kindBySignature(content, "Give a .COM file.");
  if (kind) return kind;
  if (looksLikeIntelHex(content)) return ["Intel HEX", "Give the binary instead, assembled to a .COM file."];
  if (isText(content)) {
    return ["text", "If it is source code, assemble it first: arcade80 asm FILE -o FILE.COM"];
  }
  return undefined;
}
