/** Tells what one file is, from its name and its first bytes. */
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: the patterns match bytes
import { Gunzip } from "fflate";
import { byteText } from "../base/format.ts";
import { firstHexAddress } from "../base/intel-hex.ts";
import { type Identity, KINDS, unusable } from "./kinds.ts";
import { bySignature, isGzip } from "./signatures.ts";
import { decodeText } from "./text.ts";

/** How much of a file tells its kind: as much as a CP/M program can have. */
export const TELLING_BYTES = 0x10000;
/** How much of it is read as text. */
const OPENING_BYTES = 2048;
const CPM_ORIGIN = 0x0100;

const BASIC: Identity = {
  kind: "text",
  what: "a BASIC program",
  remedy: "Start MBASIC.COM in the CP/M console, and give it the program there.",
};

const EXTENSIONS: readonly (readonly [RegExp, Identity])[] = [
  [/\.com$/i, KINDS.program],
  [/\.(asm|a80|mac|s|z80|inc|lib|zmac)$/i, KINDS.source],
  [/\.(sym|prn|lst|lis|map|lbl)$/i, KINDS.symbols],
  [/\.(ips|bps)$/i, KINDS.patch],
  [/\.wav$/i, KINDS.samples],
  [/\.(log|out|trace|tr|csv|tsv)$/i, KINDS.log],
  [/\.(jsonl|ndjson)(\.gz)?$/i, KINDS.vectors],
  [/\.json$/i, KINDS.recording],
  [/\.bas$/i, BASIC],
  [/\.(txt|md)$/i, KINDS.text],
  [/\.(png|jpe?g|gif|webp)$/i, KINDS.picture],
];

/** What the name alone suggests. */
export const byName = (name: string): Identity | undefined => EXTENSIONS.find(([ending]) => ending.test(name))?.[1];

/** Words that every build of a well-known test program holds, whatever its file is called. */
const TEST_PROGRAM =
  /CPU IS OPERATIONAL|instruction exerciser|Preliminary tests complete|DIAGNOSTICS II|8080 self-check/;

/** `bytes` are the whole file, or at least its first `TELLING_BYTES`. Content outweighs the name. */
export function identifyFile(name: string, bytes: Uint8Array): Identity {
  if (bytes.length === 0) return unusable("empty", "Download, copy or build it again.");
  if (isGzip(bytes)) return identifyGzip(name, bytes);
  const signed = bySignature(bytes);
  if (signed) return signed;

  const named = byName(name);
  const opening = decodeText(bytes.subarray(0, OPENING_BYTES));
  const hexAddress = named === KINDS.source ? undefined : firstHexAddress(opening);
  if (hexAddress !== undefined) return { kind: hexAddress === CPM_ORIGIN ? "program" : "roms", what: "Intel HEX" };
  const namedAsText = named !== undefined && ["source", "symbols", "log", "text"].includes(named.kind);
  // Paper tape leaves NULs among the lines. A program of a few bytes may happen to be all letters.
  if (namedAsText ? isText(opening.replaceAll("\0", "")) : isText(opening) && /\n|.{4}|^\s*[[{]/.test(opening)) {
    return identifyJson(opening, named) ?? (namedAsText ? named : KINDS.text);
  }
  if (named && ["program", "patch", "samples", "vectors"].includes(named.kind)) return named;
  return bytes.length < TELLING_BYTES && TEST_PROGRAM.test(byteText(bytes)) ? KINDS.program : KINDS.roms;
}

/** Ctrl-Z ends a CP/M text file, and anything may follow it. A few characters may be in some other encoding. */
export function isText(opening: string): boolean {
  const text = opening.replace(/(?<=.{8}\n)\x1a.*|\x1a+$/s, "");
  if (/[\0-\x06\x0e-\x1a\x1c-\x1f]/.test(text)) return false;
  const mostlyAscii = text.replace(/[\0-\x7f]/g, "").length < text.length / 4;
  return mostlyAscii || (text.includes("\n") && !text.slice(0, -1).includes("\ufffd"));
}

function identifyJson(opening: string, named: Identity | undefined): Identity | undefined {
  const namedAsJson = named === KINDS.recording || named === KINDS.vectors;
  if (!namedAsJson && !/^\s*\{\s*"/.test(opening)) return undefined;
  if (/"format"\s*:\s*"arcade80-backup"/.test(opening)) return KINDS.backup;
  if (/"format"\s*:\s*"arcade80-/.test(opening)) return KINDS.recording;
  if (/"(initial|final)"\s*:/.test(opening)) return KINDS.vectors;
  if (/"symbols"\s*:/.test(opening)) return KINDS.symbols;
  if (/^\s*\[?\s*\{[^{}]*"pc"\s*:/i.test(opening) || named === KINDS.log) return KINDS.log;
  return namedAsJson ? named : KINDS.recording;
}

/** Only vectors are read while gzipped. */
function identifyGzip(name: string, bytes: Uint8Array): Identity {
  let inside: Uint8Array | undefined;
  try {
    new Gunzip((chunk) => {
      inside ??= chunk;
    }).push(bytes.subarray(0, OPENING_BYTES));
  } catch {
    // Whoever reads the whole will say how it is damaged.
  }
  const innerName = name.replace(/\.gz$/i, "");
  const inner = inside?.length && !isGzip(inside) ? identifyFile(innerName, inside) : byName(innerName);
  if (inner?.kind === "vectors") return inner;
  return unusable(inner?.kind === "log" ? "a gzipped log" : "an archive", "Unpack it first, and give the file inside.");
}
