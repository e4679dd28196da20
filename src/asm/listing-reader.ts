/** Finds addresses, labels and comments in a listing. Assemblers differ in columns, but all put address, bytes, source. */
import type { ProgramSymbol, SourceLine } from "./debug-info.ts";
import { findDirective } from "./directives/index.ts";
import { foreignInstruction, isMnemonic } from "./instructions.ts";
import { parseStatement } from "./statement.ts";
import { isLocal } from "./symbol-table.ts";

export interface Comment {
  readonly address: number;
  readonly text: string;
}

interface Listing {
  readonly symbols: ProgramSymbol[];
  readonly lines: SourceLine[];
  readonly comments: Comment[];
  /** How many rows there are before any symbol table. */
  readonly end: number;
}

interface Row {
  readonly address?: number;
  readonly size: number;
  /** Indented, since the listing does not show where the first column was. */
  readonly source: string;
}

/** Digital Research's bytes run right into the label. */
const DIGITAL_RESEARCH = /^ ([\dA-F]{4})[ +](?:[=#] {9}|((?=[\dA-F ]{10})(?:[\dA-F]{2}){1,5})(?: {2})*(?<=^.{16}))/i;
const HEX = String.raw`(?:[\dA-F]{2})+['"*]?`;
const LINE_NUMBERS = String.raw`(?:\s*(?:\d+[+:]?|[+=#]|C(?= {5}))(?=\s|$))*`;
const GENERAL = new RegExp(
  String.raw`^ {0,8}(?:\d+[:+]?\s+(?=[\dA-F]{4}\s+[\dA-F]{2}))??([\dA-F]{4})(?:['"]|:(?= +[\dA-F]{2} ))?(?: {1,4}(${HEX}(?: ${HEX})*))?(?=\s|$)${LINE_NUMBERS}`,
  "i",
);
const NO_ADDRESS = new RegExp(`^${LINE_NUMBERS}`);

const expandTabs = (text: string): string =>
  text.split("\t").reduce((done, piece) => done.padEnd((done.length | 7) + 1) + piece);

function readRow(line: string): Row {
  const text = expandTabs(line.replaceAll("\f", ""));
  const match = DIGITAL_RESEARCH.exec(text) ?? GENERAL.exec(text);
  if (!match) return { size: 0, source: ` ${text.replace(NO_ADDRESS, "")}` };
  const digits = match[2]?.replace(/[^\da-f]/gi, "").length ?? 0;
  return { address: Number.parseInt(match[1]!, 16), size: digits / 2, source: ` ${text.slice(match[0].length)}` };
}

const isInstruction = (key: string): boolean =>
  isMnemonic(key) || foreignInstruction({ text: key, at: 0 }) !== undefined;
const isOperation = (key: string): boolean => isInstruction(key) || findDirective(key) !== undefined;

/** Undefined if the lines are not a listing. */
export function readListing(texts: readonly string[], file: string): Listing | undefined {
  const rows = texts.map(readRow).map((row) => ({ ...row, ...parseStatement(row.source, 0, isOperation) }));
  const isListed = ({ address, key }: (typeof rows)[number]): boolean => address !== undefined && isOperation(key);
  if (!rows.some((row) => row.size > 0 && isListed(row))) return undefined;
  const last = rows.findLastIndex((row) => isListed(row) && (row.size > 0 || row.label || row.key === "END"));

  const listing: Listing = { symbols: [], lines: [], comments: [], end: last + 1 };
  let scope = "";
  /** Labels on lines of their own, which some listings give no address. */
  let waiting: string[] = [];
  rows.slice(0, listing.end).forEach(({ address, size, source, label, key, operands }, index) => {
    const isConstant = findDirective(key)?.takesLabel === true && !/ORG$/.test(key);
    let name = label?.text;
    if (name && name[0] === "." && isLocal(name)) name = scope + name;
    else if (name && /^(?:\?\?|\.\.)/.test(name)) name = undefined;
    else if (name && !isConstant && !isLocal(name)) scope = name;

    if (address === undefined) {
      if (key) waiting = [];
      else if (name) waiting.push(name);
      return;
    }
    if (isConstant) {
      // ASM80 shows the present address beside an EQU, and the value only in its table, which then corrects this.
      if (name && key.endsWith("EQU")) listing.symbols.push({ name, value: address, kind: "constant" });
      return;
    }
    for (const each of name ? [...waiting, name] : waiting)
      listing.symbols.push({ name: each, value: address, kind: "label" });
    waiting = [];
    if (size === 0) return;
    listing.lines.push({ address, size, file, line: index + 1, code: isInstruction(key) });
    const text = /;+(.*)/
      .exec(source.slice(operands.at + operands.text.length))?.[1]
      ?.trim()
      .replace(/\s+/g, " ");
    if (text) listing.comments.push({ address, text });
  });
  return listing;
}
