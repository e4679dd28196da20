/** Says what a file is when it is plainly not a ROM. */
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: the patterns match bytes
import { byteText } from "../base/format.ts";
import { Problem } from "../base/problem.ts";
import { kindBySignature } from "../base/signatures.ts";

const GIVE_ROMS = "Give the game's zip, its chips, or one image of its ROM.";

/** How much of a file's start tells its kind. */
export const TELLING_BYTES = 1024;

/** Old text files are padded with Ctrl-Z. A few bytes above ASCII are allowed, whatever their encoding. */
function isText(start: string): boolean {
  const text = start.replace(/\x1a+$/, "");
  if (/^(\xff\xfe.\0.\0|\xfe\xff\0.\0.)/s.test(text)) return true;
  if (/[\0-\x08\x0e-\x1a\x1c-\x1f]/.test(text)) return false;
  const mostlyAscii = text.replace(/[\0-\x7f]/g, "").length < text.length / 4;
  return (
    text !== "" &&
    (mostlyAscii || (/^([\0-\x7f]|[\xc2-\xf4][\x80-\xbf]{1,3})+.{0,3}$/s.test(text) && text.includes("\n")))
  );
}

export function notARom(name: string, bytes: Uint8Array): Problem | undefined {
  if (bytes.length === 0) return new Problem("empty-file", `${name} is empty.`, "Download or copy it again.");
  const start = byteText(bytes.subarray(0, TELLING_BYTES));
  const kind = kindBySignature(start, GIVE_ROMS);
  if (kind) return new Problem("not-a-rom", `${name} is ${kind[0]}, not a ROM.`, kind[1]);
  if (!isText(start)) return undefined;
  const remedy = /\.(asm|mac|a80|s)$/i.test(name) ? "Assemble it first, with `arcade80 asm`." : GIVE_ROMS;
  return new Problem("not-a-rom", `${name} is text, not a ROM.`, remedy);
}
