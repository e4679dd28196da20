/** Finds addresses, labels and comments in a listing. */
import { NUMBERS } from "./arithmetic.ts";
import type { ProgramSymbol, SourceLine } from "./debug-info.ts";
import { findDirective } from "./directives/index.ts";
import { compileExpression } from "./expression.ts";
import { foreignInstruction, isMnemonic, opcodesOf } from "./instructions.ts";
import { parseListing } from "./listing.ts";
import { afterMargin, LAYOUTS, type ListingRow } from "./listing-rows.ts";
import { Mistake } from "./mistake.ts";
import { parseStatement, type Statement } from "./statement.ts";
import { GENERATED, isLocal } from "./symbol-table.ts";
import { isName } from "./tokens.ts";

export interface Comment {
  readonly address: number;
  readonly text: string;
}

/** An instruction as a listing shows it. The two bytes of a word may be either way round. */
export interface ListedInstruction {
  readonly address: number;
  readonly bytes: readonly number[];
  readonly line: number;
}

interface Listing {
  readonly symbols: (ProgramSymbol & { readonly line?: number })[];
  readonly lines: SourceLine[];
  readonly comments: Comment[];
  readonly instructions: ListedInstruction[];
  /** By line number, with the name that each was to define, if that is known. */
  readonly unread: Map<number, string | undefined>;
  /** How many rows there are before any symbol table. */
  readonly end: number;
}

type Entry = ListingRow & Statement & { readonly line: number; readonly isKnown: boolean };

const isInstruction = (key: string): boolean =>
  isMnemonic(key) || foreignInstruction({ text: key, at: 0 }) !== undefined;
const isOperation = (key: string): boolean => isInstruction(key) || findDirective(key) !== undefined;
const isPlaced = ({ address, value }: ListingRow): boolean => (address ?? value) !== undefined;
const mayBeData = (entry: Entry): boolean =>
  entry.bytes.length > 0 || (isPlaced(entry) && /^[\dA-F]{2}$/.test(entry.key));
const namesValue = (key: string): boolean => findDirective(key)?.takesLabel === true && !/ORG$/.test(key);

const expandTabs = (text: string): string =>
  text.split("\t").reduce((done, piece) => done.padEnd((done.length | 7) + 1) + piece);

/** In a macro's lines, M80 shows the `&` that joins the parts of a word. */
function parse(source: string, isAtMargin = false, isKnown = isOperation): Statement {
  const joined = source.includes("&") ? source.replace(/^\S+/, (word) => word.replaceAll("&", "")) : source;
  return parseStatement(isAtMargin ? joined : ` ${joined}`, 0, isKnown);
}

function commonest<T>(values: readonly T[]): T | undefined {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce<[T?, number?]>((best, each) => (each[1] > (best[1] ?? 0) ? each : best), [])[0];
}

/** Enough to judge a layout by. */
const SAMPLE_ROWS = 400;
/** A word further left than this is among the addresses, and so is a heading. */
const FIRST_SOURCE_COLUMN = 8;

/** A layout is borne out by each instruction whose opcode it finds, and each row that starts where the last one ended. */
function support(layout: (typeof LAYOUTS)[number], texts: readonly string[]): number {
  let [listed, score, next, mayBeCut] = [0, 0, -1, false];
  for (const text of texts) {
    const row = layout(text);
    if (!row?.bytes.length) continue;
    const statement = parse(row.source);
    if (isOperation(statement.key)) listed++;
    if (opcodesOf(statement).includes(row.bytes[0]!)) score += 2;
    if (row.address === next || (mayBeCut && row.address! > next)) score++;
    mayBeCut = row.mayBeCut === true;
    next = row.address! + row.bytes.length;
  }
  return listed > 0 ? listed + score : 0;
}

function bestLayout(texts: readonly string[]): (typeof LAYOUTS)[number] | undefined {
  const candidates = texts.filter((text) => /[\da-f]{2}\s.*[a-z]{2}/i.test(text.split(";", 1)[0]!));
  const step = Math.ceil(candidates.length / SAMPLE_ROWS);
  const sample = candidates.filter((_, index) => Math.floor(index / 20) % step === 0);
  const scores = LAYOUTS.map((layout) => support(layout, sample));
  const best = Math.max(...scores);
  return best > 0 ? LAYOUTS[scores.indexOf(best)] : undefined;
}

function rowsOf(layout: (typeof LAYOUTS)[number], texts: readonly string[]): ListingRow[] {
  const rows = texts.map(layout);
  const filled = rows.filter((row) => row?.bytes.length) as ListingRow[];
  const indent = commonest(filled.map((row) => row.indent));
  const addresses = new Set(filled.flatMap(({ address, bytes }) => [address, address! + bytes.length]));
  // `FACE:` is a label if it is out of line, or stands alone and is no address that the listing has.
  const isLabel = (row: ListingRow, text: string): boolean =>
    /^ *[a-f][\da-f]{3}\b/i.test(text) &&
    row.bytes.length === 0 &&
    (row.indent !== indent || (/^ *\w+: *(?:;|$)/.test(text) && !addresses.has(row.address)));
  return rows.map((row, at) => (row && !isLabel(row, texts[at]!) ? row : { bytes: [], ...afterMargin(texts[at]!) }));
}

/** Knows the operations, and the macros that the rows define. */
function knownIn(rows: readonly ListingRow[]): (key: string) => boolean {
  const macros = new Set(
    rows.flatMap(({ source }) => /^\s*([\w.?@$]+):?\s+\.?MACRO\b/i.exec(source)?.[1]?.toUpperCase() ?? []),
  );
  return (key) => macros.has(key) || isOperation(key);
}

/** Parses each row's source. A word with no colon is a label where the labels line up, or alone and left of all code. */
function entriesOf(rows: readonly ListingRow[]): Entry[] {
  const isKnown = knownIn(rows);
  const entry = (row: ListingRow, index: number, isAtMargin: boolean): Entry => {
    const statement = parse(row.source, isAtMargin, isKnown);
    return { ...row, ...statement, line: index + 1, isKnown: isKnown(statement.key) };
  };
  const entries = rows.map((row, index) => entry(row, index, false));
  const listed = entries.filter((each) => isPlaced(each) && isOperation(each.key));
  const margin = commonest(listed.filter(({ label }) => label).map(({ column }) => column));
  const usual = commonest(listed.filter(({ label }) => !label).map(({ column }) => column));
  const linesUp = margin !== undefined && (usual ?? Infinity) > margin;
  const leftmost = listed.reduce((least, { column }) => Math.min(least, column), Infinity);
  // In line with the code, an unknown word may be a library's macro.
  const rightmost = leftmost - Number(entries.some(({ key }) => /MACLIB|INCLUDE/.test(key)));
  const standsAlone = (each: Entry): boolean =>
    !each.isKnown &&
    !each.operands.text &&
    !mayBeData(each) &&
    each.column >= FIRST_SOURCE_COLUMN &&
    each.column <= rightmost;
  const isAtMargin = (each: Entry): boolean => (linesUp && each.column === margin) || standsAlone(each);
  return entries.map((each, index) => (isAtMargin(each) ? entry(rows[index]!, index, true) : each));
}

const TABLE_HEADING = /^(?:symbols?(?: table)?|macros|labels)\b[^;]{0,20}$/i;

/** Below zero if there is none. */
function tableHeading(entries: readonly Entry[]): number {
  const lastCode = entries.findLastIndex((entry) => opcodesOf(entry).includes(entry.bytes[0]!));
  return entries.findIndex((entry, at) => at > lastCode && !isPlaced(entry) && TABLE_HEADING.test(entry.source));
}

/** A table's `0100 FACE` looks like an address and bytes, but does not follow on from the row before. */
function endOf(body: readonly Entry[]): number {
  const isListed = (entry: Entry): boolean =>
    isPlaced(entry) && isOperation(entry.key) && (entry.bytes.length > 0 || !!entry.label || entry.key === "END");
  let end = body.findLastIndex(isListed) + 1;
  if (body[end - 1]?.key === "END") return end;
  for (const entry of body.slice(end)) {
    const isData = entry.bytes.length > 0 && !entry.key && !entry.operands.text;
    const isLabel = entry.label && !entry.key && !entry.operands.text;
    if (isData || isLabel || (isPlaced(entry) && hidesStatement(entry))) end = entry.line;
  }
  return end;
}

/** A branch of an IF, or the text of a repeat. */
interface Block {
  /** Undefined if nothing shows it, as when the block holds only a label. */
  isAssembled: boolean | undefined;
  /** The listing says that it is false, whatever addresses it gives. */
  readonly isFalse: boolean;
  readonly outer?: Block;
}

const makesBytes = (key: string): boolean => isInstruction(key) || /^\.?(?:D[BW]|DEF[BWM])$/.test(key);
const reserves = (key: string): boolean => /^(?:\.?(?:DS|DEFS)|\.SPACE)$/.test(key);

/** The rows outside macros' definitions and the blocks that were skipped. */
function assembled(entries: readonly Entry[]): { entry: Entry; isSure: boolean }[] {
  const showsSpace = entries.some((entry) => isPlaced(entry) && reserves(entry.key));
  // A page's heading, at the left edge, may read as an instruction: "CP/M" does.
  const wasSkipped = (entry: Entry): boolean =>
    !isPlaced(entry) && entry.column > 0 && (makesBytes(entry.key) || (showsSpace && reserves(entry.key)));
  const rows: [Entry, Block][] = [];
  let block: Block = { isAssembled: true, isFalse: false };
  let depth = 0;
  for (const entry of entries) {
    const key = entry.key.replace(/^[.#]/, "");
    const repeats = /^(?:REPT|IRPC?)$/.test(key);
    if (entry.bytes.length > 0) depth = 0;
    if (key === "MACRO" || depth > 0) {
      depth += key === "MACRO" || repeats ? 1 : -Number(key === "ENDM");
      continue;
    }
    if (/^(?:ELSE\w*|ENDIF|END[CMR])$/.test(key) && isOperation(key)) block = block.outer ?? block;
    if (entry.bytes.length > 0 || !block.isFalse) rows.push([entry, block]);
    if (wasSkipped(entry)) block.isAssembled ??= false;
    for (let each = block; isPlaced(entry) && !each.isAssembled; each = each.outer!) each.isAssembled = true;
    if (repeats || (/^(?:IF|ELSE|COND$)/.test(key) && isOperation(key)))
      block = { isAssembled: undefined, isFalse: block.isFalse || entry.holds === false, outer: block };
  }
  return rows.flatMap(([entry, { isAssembled }]) => (isAssembled === false ? [] : { entry, isSure: !!isAssembled }));
}

/** A string, or a macro's argument. A mark for the linker has no space before it. */
const QUOTED = /(?<![^\s,])(?:"[^"]*"|'[^']*'|<[^<>]*>)/g;

/** The statement starts further right than it was read from, so the row has something that its layout does not allow for. */
function hidesStatement({ isKnown, label, key, operands, source }: Entry): boolean {
  if (isKnown) return false;
  // After a label and its colon, an unknown word is a macro, unless it is another label.
  if (label && source.startsWith(`${label.text}:`)) return operands.text.startsWith(":");
  const words = `${key} ${operands.text}`.replace(QUOTED, "").split(/\s+/);
  const isLabel = (word: string): boolean =>
    word.endsWith(":") && isName(word.slice(0, -1)) && !/^[\da-f]+:$/i.test(word);
  const isStatement = (word: string): boolean =>
    [makesBytes, reserves, namesValue].some((is) => is(word.toUpperCase()));
  return words.some((word) => isLabel(word) || isStatement(word));
}

/** It starts with numbers, as a row of code does, yet does not fit the layout. */
const isStray = (entry: Entry, text: string): boolean =>
  (isPlaced(entry) || (/^\s*[\da-f]*\d/i.test(text) && /(?:^|\s)[\da-f]{2,6}[:']?\s/i.test(entry.source))) &&
  hidesStatement(entry);

/** At the left edge, with no address and no colon: "A word on timing" is not the label A. */
const isProse = ({ column, source }: Entry): boolean => column === 0 && !/^\S+:/.test(source);

const LATER_NAME = /^[^;']*!\s*[\w?@$]+(?::|\s+EQU\s)/i;

const emptyListing = (end: number): Listing => ({
  symbols: [],
  lines: [],
  comments: [],
  instructions: [],
  unread: new Map(),
  end,
});

/** Our own layout is known, so nothing is guessed unless its table was cut short. The rows say which names are labels. */
function readOwnListing(lines: readonly string[], file: string): Listing | undefined {
  const { rows, table } = parseListing(lines) ?? {};
  if (!rows || !table) return undefined;
  const listing = emptyListing(lines.length);
  const isKnown = knownIn(rows);
  const inTable = new Set(table.map(({ name }) => name));
  const labels = new Set<string>();
  let scope = "";
  for (const [index, row] of rows.entries()) {
    if (row.address === undefined) continue;
    for (let start: number | undefined = 0; start !== undefined; ) {
      const statement = parseStatement(row.source, start, isKnown);
      if (start === 0 && row.bytes.length > 0) addLine(listing, { ...row, ...statement, line: index + 1 }, file);
      start = statement.next;
      const name = statement.label?.text;
      if (!name || namesValue(statement.key) || name.startsWith(GENERATED)) continue;
      labels.add(name);
      if (isLocal(name)) labels.add(scope + name);
      else if (inTable.has(name)) scope = name;
      else return undefined;
    }
  }
  for (const symbol of table) listing.symbols.push({ ...symbol, kind: labels.has(symbol.name) ? "label" : "constant" });
  return listing;
}

/** Undefined if the lines are not a listing. */
export const readListing = (lines: readonly string[], file: string): Listing | undefined =>
  readOwnListing(lines, file) ?? readOtherListing(lines, file);

function readOtherListing(lines: readonly string[], file: string): Listing | undefined {
  const texts = lines.map((line) => expandTabs(line.replaceAll("\f", "")));
  const layout = bestLayout(texts);
  if (!layout) return undefined;
  const all = entriesOf(rowsOf(layout, texts));
  const heading = tableHeading(all);
  const end = endOf(heading < 0 ? all : all.slice(0, heading));
  const rows = assembled(all.slice(0, end));
  const listing = emptyListing(Math.max(end, heading));

  // If labels on lines of their own get addresses, then one with none was not assembled.
  const labelsWait = !rows.some(
    ({ entry }) => isPlaced(entry) && entry.label && !entry.key && entry.bytes.length === 0,
  );
  const hasLibrary = rows.some(({ entry }) => entry.key === "MACLIB");
  const constants: Constant[] = [];
  let waiting: { name: string; line: number }[] = [];
  let scope = "";
  let next: number | undefined;
  const place = (value: number | undefined): void => {
    for (const { name, line } of waiting) {
      if (value === undefined) listing.unread.set(line, name);
      else listing.symbols.push({ name, value, kind: "label", line });
    }
    waiting = [];
  };

  for (const { entry, isSure } of rows) {
    const { address, bytes, label, key, line } = entry;
    let name = label?.text;
    if (name && name[0] === "." && isLocal(name)) name = scope + name;
    else if (name && /^(?:\?\?|\.\.)/.test(name)) name = undefined;
    else if (name && !namesValue(key) && !isLocal(name)) scope = name;

    // A row has one number, however many names it defines.
    const hasMoreNames = entry.next !== undefined && LATER_NAME.test(entry.source);
    if (hasMoreNames) listing.unread.set(line, undefined);

    if (isStray(entry, texts[line - 1]!)) {
      listing.unread.set(line, undefined);
      next = undefined;
      place(address);
    } else if (namesValue(key)) {
      if (name && !hasMoreNames && /(?:EQU|=)$/.test(key)) constants.push({ name, entry });
    } else if (address === undefined) {
      const waits =
        labelsWait &&
        !isProse(entry) &&
        (!key || entry.isKnown || hasLibrary) &&
        !makesBytes(key) &&
        !key.endsWith("ORG");
      if (name && waits && isSure) waiting.push({ name, line });
      else if (name && waits) listing.unread.set(line, name);
      if (isSure && (key.endsWith("ORG") || reserves(key))) {
        place(next);
        next = undefined;
      }
    } else if (bytes.length > 0 || !isInstruction(key)) {
      if (/ORG$/.test(key)) place(next);
      if (name) waiting.push({ name, line });
      // Where a listing shows the address from before an ORG, a label there may have that or the next.
      if (/ORG$/.test(key) && name && addressAfter(all, line) !== address) place(undefined);
      place(address);
      next = bytes.length > 0 && isInstruction(key) ? address + bytes.length : undefined;
      if (bytes.length > 0) addLine(listing, entry, file);
    }
  }
  place(next);
  addConstants(listing, constants);
  listing.symbols.sort((a, b) => a.line! - b.line!);
  return listing;
}

function addressAfter(entries: readonly Entry[], line: number): number | undefined {
  for (let at = line; at < entries.length; at++) {
    const { address, key } = entries[at]!;
    if (address !== undefined && !namesValue(key)) return address;
  }
  return undefined;
}

function addLine(
  listing: Listing,
  { address, bytes, key, line, source, operands }: Omit<Entry, "isKnown">,
  file: string,
): void {
  const code = isInstruction(key);
  listing.lines.push({ address: address!, size: bytes.length, file, line, code });
  if (code) listing.instructions.push({ address: address!, bytes, line });
  const comment = /;+(.*)/.exec(source.slice(Math.max(0, operands.at + operands.text.length - 1)))?.[1];
  if (comment?.trim()) listing.comments.push({ address: address!, text: comment.trim().replace(/\s+/g, " ") });
}

interface Constant {
  readonly name: string;
  readonly entry: Entry;
}

/** Beside an EQU, most listings show its value, but some show the present address, or nothing. Its operand tells which. */
function addConstants({ symbols, unread }: Listing, constants: readonly Constant[]): void {
  const known = new Map(symbols.map(({ name, value }) => [name.toUpperCase(), value]));
  const worked = constants.map(({ name, entry }) => {
    const value = entry.value ?? workOut(entry, known);
    if (value !== undefined) known.set(name.toUpperCase(), value);
    return value;
  });
  const votes = constants.flatMap(({ entry }, at) =>
    entry.value === undefined &&
    entry.address !== undefined &&
    worked[at] !== undefined &&
    !/[$*]/.test(entry.operands.text)
      ? worked[at] === entry.address
      : [],
  );
  const showsValues = votes.filter(Boolean).length * 2 > votes.length;
  // Where the others have a number beside them, one with none was not assembled.
  const areShown = constants.some(({ entry }) => isPlaced(entry));
  constants.forEach(({ name, entry }, at) => {
    if (areShown && !isPlaced(entry)) return;
    const value = entry.value ?? (showsValues ? entry.address : (worked[at] ?? workOut(entry, known)));
    if (value === undefined) unread.set(entry.line, name);
    else symbols.push({ name, value, kind: "constant", line: entry.line });
  });
}

function workOut({ operands, address }: Entry, known: ReadonlyMap<string, number>): number | undefined {
  const name = (text: string) => {
    const value = text === "$" ? address : known.get(text.toUpperCase());
    return value === undefined ? undefined : () => value;
  };
  try {
    const value = compileExpression(operands.text, {
      arithmetic: NUMBERS,
      name,
      peek: () => NaN,
      bracketsGroup: true,
    })();
    return Number.isInteger(value) ? value & 0xffff : undefined;
  } catch (error) {
    if (error instanceof Mistake) return undefined;
    throw error;
  }
}
