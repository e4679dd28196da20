/** The ways in which a log may be written, as far as its text shows. The CPU chooses among them. */
import { groupBy } from "../../base/group-by.ts";
import { isFlag, isPair, isWord, PART, partsOf, REGISTER_PARTS, SLOT } from "./fields.ts";
import { type LineScanner, type LogToken, scanLine, tableScanner } from "./scan.ts";
import { templateScanner } from "./template.ts";

export interface LogColumn extends Pick<LogToken, "name" | "key" | "identity"> {
  /** A slot or a pair. */
  readonly field: string;
  readonly parts: number;
  readonly form: "number" | "bit" | "digits" | "letters";
  readonly radix: number;
  /** Two digits with a leading zero are hexadecimal, unless the columns round them are not. */
  readonly isPadded?: boolean;
  /** The letters that `digits` stand for, and whether the log or the user says so. */
  readonly order?: string;
  readonly isOrderStated?: boolean;
  /** The flag that each character code of `letters` sets. */
  readonly letters?: Uint8Array;
  /** Whether a flag that is never seen set may have no place in it. Such letters never stand in for AF. */
  readonly mayLack?: boolean;
}

export interface LogLayout {
  readonly scan: LineScanner;
  readonly lineEnd: string;
  readonly columns: readonly LogColumn[];
  /** All the columns that the text allows. */
  readonly possible: readonly LogColumn[];
  readonly linesPerState: number;
  /** How many of an instruction's bytes it shows. */
  readonly codeBytes: number;
  /** Instructions from one state to the next, by the log's own count. */
  readonly stride: number;
  /** Whether the cycles are those of one instruction, rather than a total. */
  readonly cyclesEach: boolean;
}

const { s, z, ac, p, cy } = PART;
const LETTERS: Record<string, number> = { s, z, a: ac, h: ac, p, v: p, c: cy, y: cy };
export const CHARACTERS = Array.from({ length: 256 }, (_, code) => String.fromCharCode(code));
export const flagOfLetter = (letter: string | undefined): number => LETTERS[letter!] ?? 0;
export const LONGEST_INSTRUCTION = 18;
const LAYOUT_LINES = 400;
/** Of a longer line, only the end is read: console text comes first. */
export const LONGEST_LOG_LINE = 1024;

const share = <T>(items: readonly T[], test: (item: T) => boolean) => items.filter(test).length / items.length;
const rises = (tokens: readonly LogToken[]) => tokens.slice(1).map(({ text }, at) => +text - +tokens[at]!.text);
const isCycleCount = (count: number) => count >= 4 && count <= LONGEST_INSTRUCTION;

/** The likeliest layout of some of a log; or none, if that shows no registers. */
export function guessLayout(text: string, format?: string): LogLayout | undefined {
  const lineEnd = text.includes("\n") ? "\n" : "\r";
  const all = text.split(lineEnd).flatMap((line) => (/\w/.test(line) ? line.slice(-LONGEST_LOG_LINE) : []));
  const lastWanted = [...all.keys()].filter((at) => /\d.*\d/.test(all[at]!))[LAYOUT_LINES];
  const lines = all.slice(0, lastWanted);
  const scanners = format === undefined ? [scanLine, lines.map(tableScanner).find(Boolean)] : [templateScanner(format)];
  const layouts = scanners.flatMap((scan) => (scan && layoutBy(scan, lines, lineEnd)) ?? []);
  return layouts.sort((a, b) => b.columns.length - a.columns.length)[0];
}

function layoutBy(scan: LineScanner, lines: readonly string[], lineEnd: string): LogLayout | undefined {
  const scanned = lines.map((line) => scan(line));
  const tokensOf = groupBy(scanned.flat(), ({ identity }) => [identity]);
  // Console text and disassembly look like a field now and then; a real one is in nearly every state.
  const labelled = scanned.flat().filter(({ name, key }) => key !== "" && (isWord(name) || /^[a-ehl]$/.test(name)));
  const counts = labelled.map(({ identity }) => tokensOf.get(identity)!.length).sort((a, b) => a - b);
  const states = counts[Math.floor(counts.length / 3)];
  if (!states || (tokensOf.get("pc ")?.length ?? 0) > 2 * states) return undefined;
  // A label is likelier than none, and `PC` than `addr`.
  const rank = ([token]: LogToken[]) => Number(token!.key !== "") + Number(token!.key.toLowerCase() === token!.name);
  const groups = [...tokensOf.values()].filter((all) => all.length >= states * 0.75).sort((a, b) => rank(b) - rank(a));
  const names = groups.map(([token]) => token!.name);

  const possible = groups.flatMap((tokens) => fieldsOf(tokens, names).flatMap((field) => columnsOf(field, tokens)));
  const firsts = Array.from(groupBy(possible, (column) => [roleOf(column)]).values(), ([first]) => first!);
  const halves = firsts.flatMap(({ field }) => (isPair(field) ? [...field] : []));
  const numbers = firsts.filter(({ field, form }) => form === "number" && (field === "f" || !halves.includes(field)));
  // Flags that are spelled out overrule AF. But letters may lack one that it has, so they start idle.
  const idle = (one: LogColumn) => (one.letters && halves.includes("f") ? { ...one, parts: 0, mayLack: false } : one);
  const columns = numbers.concat(firsts.filter(({ form }) => form !== "number").map(idle));

  const isShown = (token: LogToken) => columns.some(({ identity }) => identity === token.identity);
  const shownByLine = scanned.map((tokens) => tokens.filter(isShown).length).filter(Boolean);
  const linesPerState = shownByLine.includes(columns.length) ? 1 : Math.max(2, Math.round(shownByLine.length / states));
  const cycles = tokensOf.get(columns.find(({ field }) => field === "cycles")?.identity ?? "") ?? [];
  const cyclesEach = share(cycles, ({ text }) => +text <= LONGEST_INSTRUCTION) > 0.9;
  const [stride = 1] = rises(groups.find((each) => /^(count|#0)$/.test(each[0]!.name) && risesEvenly(each)) ?? []);
  const codeBytes = groups[names.indexOf("op")]?.[0]?.text.split(" ").length ?? 0;
  return { scan, lineEnd, columns, possible, linesPerState, codeBytes, stride, cyclesEach };
}

/** Columns of one role are rivals. */
const roleOf = ({ name, field }: LogColumn) => (name[0] === "#" ? field : name);

const risesEvenly = (tokens: readonly LogToken[]) =>
  tokens.length > 4 && rises(tokens).every((by, _, [first]) => by === first && by > 0 && !isCycleCount(by));

/** What these may be, the likeliest first. A number with no label is known by how it behaves. */
function fieldsOf(tokens: readonly LogToken[], names: readonly string[]): string[] {
  const { name, key } = tokens[0]!;
  const word = ["bc", "de", "hl", "sp", "pc"].find((each) => each[0] === name && !names.includes(each));
  const hasWords = tokens.some(({ text }) => /^[\da-f]{4,5}$/i.test(text));
  const isCount = new Set(tokens.flatMap(({ text }) => (/[2-9]|1./.test(text) ? text : []))).size > 1;
  if (isFlag(name) && (hasWords || isCount)) return name === "ac" && !names.includes("a") ? ["a"] : word ? [word] : [];
  if (hasWords && word && !names.includes(word[1]!)) return [word, name];
  if (/psw/i.test(key)) return hasWords ? ["af", "f"] : ["f", "af"];
  if (isPair(name) || isFlag(name) || name in SLOT) return [name];
  if (name === "count" || risesEvenly(tokens) || tokens.every(({ text }) => text === tokens[0]!.text)) return [];
  if (name === "#0" && share(tokens, ({ text }) => text.length >= 4) > 0.9 && !names.includes("pc")) return ["pc"];
  return tokens.length > 8 && share(rises(tokens), isCycleCount) > 0.9 && !names.includes("cycles") ? ["cycles"] : [];
}

/** Those that the digits allow, the likeliest first. */
function radixesOf(field: string, tokens: readonly LogToken[]): number[] {
  const fits = (pattern: RegExp) => share(tokens, ({ text }) => pattern.test(text)) >= 0.98;
  if (fits(isWord(field) ? /^[01]{16}$/ : field === "f" ? /^([01]{8}|1[01]*|0)$/ : /^[01]{8}$/)) return [2, 16];
  if (!fits(/^[^a-f]*$/i)) return [16];
  return field === "cycles" ? [10, 16] : fits(/^[^89]*$/) ? [16, 10, 8] : [16, 10];
}

function columnsOf(field: string, tokens: readonly LogToken[]): LogColumn[] {
  const { name, key, identity, order: stated, radix: mark } = tokens.at(-1)!;
  const column: LogColumn = { name, key, identity, field, parts: partsOf(field), form: "number", radix: 2 };
  if (isFlag(field)) return [{ ...column, form: "bit" }];
  const texts = tokens.map(({ text }) => text);
  const isPadded = field !== "cycles" && texts.every(({ length }) => length === 2) && texts.some(([at]) => at === "0");
  const numbers = (mark ? [mark] : radixesOf(field, tokens)).map((radix) => ({ ...column, radix, isPadded }));
  if (field !== "f" || mark) return numbers;

  const order = stated ?? (texts[0]!.length === 4 ? "szpc" : "szapc");
  if (share(texts, (text) => /^[01 ,|/]+$/.test(text) && text.match(/\d/g)?.length === order.length) > 0.9) {
    const parts = [...order].reduce((all, letter) => all | flagOfLetter(letter), 0);
    return [{ ...column, form: "digits", order, parts, isOrderStated: !!stated }, ...numbers.slice(0, 1)];
  }
  // A legend that names every flag, a label over flags that have their own, or a tag in brackets.
  if (new Set(texts).size === 1 && (key ? /^$|(?=.*s)(?=.*z).*,/ : /^.{0,3}$|,/).test(texts[0]!)) return [];
  return share(texts, (text) => !/^-?[\da-f]+$/i.test(text)) > 0.1 ? [{ ...column, ...lettersOf(texts) }] : numbers;
}

/** A flag is set if its letter is there, as in `z.p..`; or, where every letter always is, if it is a capital. */
function lettersOf(texts: readonly string[]): Pick<LogColumn, "form" | "letters" | "parts" | "mayLack"> {
  const has = (pattern: RegExp) => texts.some((text) => pattern.test(text));
  const byCase = share(texts, (text) => /s/i.test(text) && /z/i.test(text)) > 0.9 && has(/[sz]/);
  // Where the carry is spelled CY, the C of AC is not the carry.
  const mute = (byCase ? "szahpvcy" : "") + (has(/cy|(^|[ ,|])ac([ ,|]|$)/i) ? "cC" : "");
  const letters = Uint8Array.from(CHARACTERS, (each) => (mute.includes(each) ? 0 : flagOfLetter(each.toLowerCase())));
  // With fewer than five places, it has room for the flags that it has shown, and then for the most useful.
  const [hasDots, spelled] = [has(/[._-]/), Number(has(/cy/i))];
  const [width, other] = new Set(texts.map((text) => (hasDots ? text.replace(/[ ,|]/g, "") : text).length - spelled));
  const flags = new Set([...texts.join("").toLowerCase(), ..."zcspa"].map(flagOfLetter).filter(Boolean));
  const parts = [...flags].slice(0, other === undefined ? width : 5).reduce((all, flag) => all | flag, 0);
  // A place that stays empty may be the interrupts', or no one's. Only in Emulator 101's `zspca` is it known to be AC's.
  const hasPlaces = hasDots && other === undefined && width! >= 5 && (has(/[ah]/i) || (has(/^z/) && has(/^...c.$/)));
  return { form: "letters", letters, parts, mayLack: !byCase && !hasPlaces };
}

/** The layouts one change away, of those that could mend the `wrong` parts. Wider changes come first. */
export function layoutsNear(layout: LogLayout, wrong: number): LogLayout[] {
  const { columns, possible } = layout;
  const kin = possible.filter((one) => columns.some((old) => old.identity === one.identity && old.field === one.field));
  const groups = [~PART.cycles, REGISTER_PARTS & ~PART.sp].map((parts) => kin.filter((one) => one.parts & parts));
  const radixes = [16, 10, 8].flatMap((radix) => groups.map((group) => group.filter((one) => one.radix === radix)));
  const guessed = columns.find(({ order, isOrderStated }) => order && !isOrderStated);
  const orders = swapsOf([...(guessed?.order ?? "")]).map((order) => [{ ...guessed!, order }]);
  const near = [...radixes, ...possible.flatMap((one) => (one.isPadded && one.radix < 16 ? [] : [[one]])), ...orders]
    .filter((change) => change.some((one) => one.parts & wrong && !one.mayLack && !columns.includes(one)))
    .map((change) => ({ columns: columns.map((old) => change.find((one) => roleOf(one) === roleOf(old)) ?? old) }));
  return [{ stride: 1 }, { cyclesEach: false }, ...near].map((change) => ({ ...layout, ...change }));
}

const swapsOf = (letters: string[]) =>
  letters.flatMap((one, at) => letters.slice(0, at).map((other, to) => letters.with(at, other).with(to, one).join("")));
