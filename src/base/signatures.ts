/** The kinds of file that people give in place of a program or a log, known by their first bytes. */
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: the patterns match bytes

const UNPACK = "Unpack it first: Arcade80 does not open this kind.";

const SIGNATURES: readonly (readonly [start: RegExp, what: string, remedy?: string])[] = [
  [/^version https:\/\/git-lfs/, "a Git LFS pointer", "Fetch the file itself with `git lfs pull`."],
  [/^PK\x03\x04/, "a zip", "Unpack it, and give the file inside."],
  [/^7z\xbc\xaf/, "a 7z archive", UNPACK],
  [/^Rar!/, "a RAR archive", UNPACK],
  [/^(\x1f\x8b\x08|BZh\d|\xfd7zXZ)|^.{257}ustar/s, "an archive", UNPACK],
  [
    /^RIFF....WAVE/s,
    "a sound sample",
    "It may be from one of MAME's sample packs, which are named as its ROM sets are.",
  ],
  [/^(\x89PNG|GIF8[79]a|\xff\xd8\xff[\xdb\xe0-\xef]|RIFF....WEBP)/s, "a picture"],
  [/^(%PDF-|\xd0\xcf\x11\xe0)/, "a document"],
  [/^(\x7fELF|MZ\x90\0|\xcf\xfa\xed\xfe|\0asm|NES\x1a)/, "a program for another computer"],
  [/^\s*<(!doctype|html)/i, "a web page", "The download went wrong. Save the file itself, not its page."],
];

/** `start` has a character for each byte. `usualRemedy` is for the kinds that call for no special one. */
export function kindBySignature(start: string, usualRemedy: string): [what: string, remedy: string] | undefined {
  const found = SIGNATURES.find(([pattern]) => pattern.test(start));
  return found && [found[1], found[2] ?? usualRemedy];
}
