/** Says what a file is when it is plainly not a ROM. */
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: the patterns match bytes
import { Problem } from "../base/problem.ts";

const GIVE_ROMS = "Give the game's zip, its chips, or one image of its ROM.";
const UNPACK = "Unpack it, and give the folder or a zip of it.";

const KINDS: readonly (readonly [start: RegExp, what: string, remedy: string])[] = [
  [/^version https:\/\/git-lfs/, "a Git LFS pointer, not the file itself", "Fetch the file with `git lfs pull`."],
  [/^7z\xbc\xaf/, "a 7z archive, which Arcade80 does not unpack", UNPACK],
  [/^Rar!/, "a RAR archive, which Arcade80 does not unpack", UNPACK],
  [/^(\x1f\x8b\x08|BZh\d|\xfd7zXZ)|^.{257}ustar/s, "an archive, but not a zip", UNPACK],
  [
    /^RIFF....WAVE/s,
    "a sound sample, not a ROM",
    "MAME's sample packs have the same names as its ROM sets. Find the set.",
  ],
  [/^(\x89PNG|GIF8[79]a|\xff\xd8\xff[\xdb\xe0-\xef]|RIFF....WEBP)/s, "a picture, not a ROM", GIVE_ROMS],
  [/^(%PDF-|\xd0\xcf\x11\xe0)/, "a document, not a ROM", GIVE_ROMS],
  [/^(\x7fELF|MZ\x90\0|\xcf\xfa\xed\xfe|\0asm|NES\x1a)/, "a program for another computer, not a ROM", GIVE_ROMS],
  [
    /^\s*<(!doctype html|html)/i,
    "a web page, not a ROM",
    "The download went wrong. Save the file itself, not its page.",
  ],
];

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
  const start = String.fromCharCode(...bytes.subarray(0, TELLING_BYTES));
  const kind = KINDS.find(([pattern]) => pattern.test(start));
  if (kind) return new Problem("not-a-rom", `${name} is ${kind[1]}.`, kind[2]);
  if (!isText(start)) return undefined;
  const remedy = /\.(asm|mac|a80|s)$/i.test(name) ? "Assemble it first, with `arcade80 asm`." : GIVE_ROMS;
  return new Problem("not-a-rom", `${name} is text, not a ROM.`, remedy);
}
