/** Splits a listing's lines into address, bytes and source. Each known layout is tried, and the bytes say which is right. */

export interface ListingRow {
  readonly address?: number;
  /** Where the address starts, in a layout that does not fix that. */
  readonly indent?: number;
  /** In the order shown, which for some assemblers has a word's high byte first. */
  readonly bytes: readonly number[];
  /** They fill their field or end in dots, and there may have been more. */
  readonly mayBeCut?: boolean;
  /** Of an EQU, where the listing marks it as one. */
  readonly value?: number;
  /** AS says of each IF and ELSE whether what follows is assembled. */
  readonly holds?: boolean;
  readonly source: string;
  /** Where `source` starts. */
  readonly column: number;
}

/** Gives undefined for a line with no address or value. */
type Layout = (text: string) => ListingRow | undefined;

const hexBytes = (text = ""): number[] => (text.match(/[\da-f]{2}/gi) ?? []).map((pair) => Number.parseInt(pair, 16));

function rest(text: string, start: number): Pick<ListingRow, "source" | "column"> {
  const source = text.slice(start).trimStart();
  return { source: source.trimEnd(), column: text.length - source.length };
}

/** Its bytes run right into the label, and a letter for an error may come first. */
const DIGITAL_RESEARCH = /^[ A-Z]([\dA-F]{4})(?:[ +](?:([=#]) {9}|((?:[\dA-F]{2}){0,5})(?: {2})*(?<=^.{16}))| *$)/i;

const digitalResearch: Layout = (text) => {
  const [whole, digits, mark, bytes] = DIGITAL_RESEARCH.exec(text.padEnd(16)) ?? [];
  if (!whole) return undefined;
  const number = Number.parseInt(digits!, 16);
  const mayBeCut = bytes?.length === 10;
  return { [mark ? "value" : "address"]: number, bytes: hexBytes(bytes), mayBeCut, ...rest(text, whole.length) };
};

/** Alfred Arnold's AS, which can also list in octal, with a dot between an address's two bytes. */
const AS = /^(?:\(\d+\))? *\d+\/ *([\dA-F.]+) :(?: |$)/i;
const AS_SOURCE_COLUMN = 40;

function asNumber(digits: string, radix: number): number {
  const [first, second] = digits.split(".").map((part) => Number.parseInt(part, digits.includes(".") ? 8 : radix));
  return second === undefined ? first! : first! * 0x100 + second;
}

const as =
  (radix: number): Layout =>
  (text) => {
    const [whole, digits] = AS.exec(text) ?? [];
    if (!whole) return undefined;
    const field = text.slice(whole.length, AS_SOURCE_COLUMN);
    const [, before, after, octal] = /^=(?:\$([\dA-F]+)|([\dA-F]+)H|([\d.]+)[OQ]) *$/i.exec(field) ?? [];
    const hex = before ?? after;
    const pairs = /^(?:[\dA-F]{2,3} +)*$/i.test(`${field} `) ? field.trim().split(/ +/) : [];
    return {
      address: asNumber(digits!, radix),
      bytes: pairs.map((pair) => Number.parseInt(pair, radix)),
      value: hex ? Number.parseInt(hex.slice(-4), 16) : octal ? asNumber(octal, 8) : undefined,
      holds: field.startsWith("=>") ? field.startsWith("=>TRUE") : undefined,
      ...rest(text, AS_SOURCE_COLUMN),
    };
  };

/** A byte or word, with any mark for the linker. Dots stand for bytes that are left out. */
const GROUP = String.raw`(?:(?:[\dA-F]{2})+(?:['"*!]|\.{2,3})?|\.{2,3})`;
/** Line numbers, cycle counts, and marks for macros, includes and constants. */
const MARGINALIA = /(?:\s*(?:\d+[+:~]*|[=#-]|C(?= {5})|\[ *\d+\]|\(\d+\))(?=\s|$)|\s*\+(?=[\s\w]|$))*/y;

export function afterMargin(text: string, start = 0): Pick<ListingRow, "source" | "column"> {
  MARGINALIA.lastIndex = start;
  return rest(text, start + MARGINALIA.exec(text)![0].length);
}

/** `before` comes ahead of the address, and `gap` is the most spaces between that and the bytes. */
function columns(before: string, gap: number): Layout {
  const pattern = new RegExp(
    String.raw`^(${before})(=?)(?:00)?([\dA-F]{4})(?:[:'"!](?: {1,${gap - 1}}|(?=\s|$))| {1,${gap}}|$)(?:(?<= )(?:(=)|(${GROUP}(?:[ r]${GROUP})*))(?=\s|$))?`,
    "i",
  );
  return (text) => {
    const [whole, lead, markBefore, digits, markAfter, groups = ""] = pattern.exec(text) ?? [];
    if (!whole) return undefined;
    const number = Number.parseInt(digits!, 16);
    const key = markBefore || markAfter ? "value" : "address";
    const [shown, afterDots] = groups.split("..");
    const mayBeCut = afterDots !== undefined;
    return {
      [key]: number,
      indent: lead!.length,
      bytes: hexBytes(shown),
      mayBeCut,
      ...afterMargin(text, whole.length),
    };
  };
}

/** M80 with its switch /O. */
const OCTAL = /^.{0,2}?([0-7]{6})['"!]?(?: {1,4}((?:(?:[0-7]{3}){1,2}['"*!]? )+))?(?=\s|$|(?<= ))/;

const octal: Layout = (text) => {
  const [whole, digits, groups = ""] = OCTAL.exec(`${text} `) ?? [];
  if (!whole) return undefined;
  const bytes = (groups.match(/\d+/g) ?? []).flatMap((group) => {
    const value = Number.parseInt(group, 8);
    return group.length === 3 ? value : [value >> 8, value & 0xff];
  });
  return { address: Number.parseInt(digits!, 8), bytes, ...afterMargin(text, Math.min(whole.length, text.length)) };
};

const LINE_NUMBER = String.raw` *\d+[:+~]* +`;
/** zmac puts cycle counts before the address. */
const CYCLES = String.raw` *\d+: *(?:-|\d+\+\d+(?:\+\d+)?)? +`;

export const LAYOUTS: readonly Layout[] = [
  digitalResearch,
  ...[" {0,8}", LINE_NUMBER, CYCLES].flatMap((before) => [2, 3, 4, 8].map((gap) => columns(before, gap))),
  octal,
  as(16),
  as(8),
];
