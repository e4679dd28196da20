/** Works out, from the start of a log, which values each state has and how they are written. */
import { FLAG_BITS, type Flag } from "../../cpu/registers.ts";
import { type Field, FLAGS, isFlag, isWord, maskOf, REGISTER_FIELDS, Slot } from "./fields.ts";
import { FLAG_ORDER, headerOf, identity, scan, type Token } from "./scan.ts";

export interface Column {
  /** The name and label of its tokens. */
  readonly name: string;
  readonly key: string;
  /** `af` fills two slots. */
  readonly field: Field | "af";
  readonly form: "number" | "bit" | "digits" | "letters";
  readonly radix: number;
  /** The flags that it shows. */
  readonly flags: number;
  /** The letters that `digits` stand for. */
  readonly order?: string;
  /** The flag bit that each place of `digits` sets, or each character code of `letters`. */
  readonly bits?: Uint8Array;
}

export interface Layout {
  readonly columns: readonly Column[];
  readonly header: readonly string[] | undefined;
  readonly linesPerState: number;
  /** Instructions from one state to the next, by the log's own count. */
  readonly stride: number;
  /** Whether the cycles are those of one instruction, rather than a total. */
  readonly cyclesEach: boolean;
}

const LETTERS: Record<string, Flag> = { s: "s", z: "z", a: "ac", h: "ac", p: "p", v: "p", c: "cy", y: "cy" };
const bitOf = (letter: string) => (LETTERS[letter] ? 1 << FLAG_BITS[LETTERS[letter]] : 0);
const ALL_FLAGS = maskOf(FLAGS);
const USUAL_ORDERS = ["szapc", "zspca", "szpca", "cpazs", "zspac"];
const LONGEST_INSTRUCTION = 18;

const share = <T>(items: readonly T[], test: (item: T) => boolean) => items.filter(test).length / items.length;
const rises = (tokens: readonly Token[]) => tokens.slice(1).map(({ text }, at) => +text - +tokens[at]!.text);
const isRegister = (name: string) => isWord(name) || (REGISTER_FIELDS as readonly string[]).includes(name);
const isCycleCount = (count: number) => count >= 4 && count <= LONGEST_INSTRUCTION;

/** Every likely layout, the likeliest first; none if the lines show no registers. */
export function layoutsOf(lines: readonly string[]): Layout[] {
  const loose = layoutsWith(lines, undefined);
  if (loose[0]?.columns.some(({ key }) => key !== "")) return loose;
  const header = lines.map(headerOf).find(Boolean);
  return header ? layoutsWith(lines, header) : loose;
}

function layoutsWith(lines: readonly string[], header: Layout["header"]): Layout[] {
  const scanned = lines.map((line) => scan(line, header));
  const { found, states } = usualTokens(scanned);
  const { fields, stride } = fieldsOf(found);
  if (![...fields.values()].some(isRegister)) return [];
  const radixes = new Map([...fields].map(([name, field]) => [name, radixOf(field, found.get(name)!)]));
  const voters = [...fields].filter(([, field]) => isRegister(field)).map(([name]) => radixes.get(name));
  const usual = share(voters, (radix) => radix === 10) > share(voters, (radix) => radix === 16) ? [10, 16] : [16, 10];
  const cycles = found.get([...fields].find(([, field]) => field === "cycles")?.[0] ?? "") ?? [];
  const common = {
    header,
    stride,
    linesPerState: Math.max(
      1,
      Math.round(share(scanned, (all) => all.some(({ name }) => fields.has(name))) * (lines.length / states)),
    ),
    cyclesEach: share(cycles, ({ text }) => +text <= LONGEST_INSTRUCTION) > 0.9 && rises(cycles).some((by) => by <= 0),
  };

  const layouts = usual.flatMap((radix) =>
    USUAL_ORDERS.map((order) => ({
      ...common,
      columns: [...fields].map(([name, field]) => columnOf(field, found.get(name)!, radixes.get(name) ?? radix, order)),
    })),
  );
  return [...new Map(layouts.map((layout) => [JSON.stringify(layout), layout])).values()];
}

/** Console text and disassembly look like a field now and then; a real one is in nearly every state. */
function usualTokens(scanned: readonly Token[][]): { found: Map<string, Token[]>; states: number } {
  const groups = new Map<string, Token[]>();
  for (const token of scanned.flat()) groups.get(identity(token))?.push(token) ?? groups.set(identity(token), [token]);
  const counts = [...groups.values()].filter(([token]) => isRegister(token!.name)).map(({ length }) => length);
  const states = counts.length > 0 ? Math.max(...counts) : scanned.length;
  // Of two with one name the later wins: a label over none, and `PC` over `addr`.
  const rank = ([token]: Token[]) => Number(token!.key !== "") + Number(token!.key.toLowerCase() === token!.name);
  const usual = [...groups.values()].filter(({ length }) => length >= states * 0.75).sort((a, b) => rank(a) - rank(b));
  return { found: new Map(usual.map((tokens) => [tokens[0]!.name, tokens])), states };
}

/** The field of each name. A number with no label is known by how it behaves. */
function fieldsOf(found: Map<string, Token[]>): { fields: Map<string, Column["field"]>; stride: number } {
  const fields = new Map<string, Column["field"]>();
  const lacks = (field: Field) => !found.has(field) && ![...fields.values()].includes(field);
  let stride = 1;
  for (const [name, tokens] of found) {
    const wide = share(tokens, ({ text }) => text.length === 4) > 0.9;
    const pair = ({ b: "bc", d: "de", h: "hl" } as const)[name];
    const steps = rises(tokens);
    if (pair && wide && !found.has(pair[1]!)) fields.set(name, pair);
    else if (name === "af" && tokens.every(({ key, text }) => /psw/i.test(key) && text.length !== 4))
      fields.set(name, "f");
    else if (isFlag(name)) fields.set(name, "f");
    else if (name === "af" || name in Slot) fields.set(name, name as Field);
    else if (steps.length >= 4 && steps[0]! > 0 && steps.every((by) => by === steps[0]) && !isCycleCount(steps[0]!)) {
      // A count of instructions is the slowest thing that rises evenly.
      stride = stride === 1 && /^(count|#0)$/.test(name) ? steps[0]! : stride;
    } else if (name === "#0" && wide && lacks("pc")) fields.set(name, "pc");
    else if (name !== "count" && steps.length >= 8 && share(steps, isCycleCount) > 0.9 && lacks("cycles")) {
      fields.set(name, "cycles");
    }
  }
  return { fields, stride };
}

/** Undefined where the digits fit both. */
function radixOf(field: Column["field"], tokens: readonly Token[]): number | undefined {
  const digits = isWord(field) ? 4 : 2;
  const hexShare = share(tokens, ({ text, markedHex }) => markedHex || /[a-f]/i.test(text));
  if (field === "cycles") return hexShare > 0.1 ? 16 : 10;
  if (share(tokens, ({ text }) => text.length === digits * 4 && /^[01]+$/.test(text)) > 0.9) return 2;
  if (hexShare > 0.02) return 16;
  if (share(tokens, ({ text }) => text.length === digits) > 0.98 && tokens.some(({ text }) => text[0] === "0"))
    return 16;
  return share(tokens, ({ text }) => text.length === digits + 1) > 0.02 ? 10 : undefined;
}

function columnOf(field: Column["field"], tokens: readonly Token[], radix: number, usualOrder: string): Column {
  const { name, key } = tokens.at(-1)!;
  const column = {
    name,
    key,
    field,
    radix,
    form: "number",
    flags: field === "f" || field === "af" ? ALL_FLAGS : 0,
  } as const;
  if (field !== "f") return column;
  if (isFlag(name)) return { ...column, radix: 2, form: "bit", flags: maskOf([name]) };

  const texts = tokens.map(({ text }) => text);
  if (share(texts, (text) => !/^[\da-f]+$/i.test(text)) > 0.1) return { ...column, radix: 2, ...lettersOf(texts) };
  const order = FLAG_ORDER.test(key) ? key.toLowerCase() : usualOrder;
  if (share(texts, (text) => text.length === order.length && /^[01]+$/.test(text)) < 0.9) return column;
  const bits = Uint8Array.from(order, bitOf);
  return {
    ...column,
    order: order.toUpperCase(),
    radix: 2,
    form: "digits",
    bits,
    flags: bits.reduce((all, bit) => all | bit),
  };
}

/** A flag is set if its letter is there, as in `z.p..`; or, where every letter always is, if it is a capital. */
function lettersOf(texts: readonly string[]): Pick<Column, "form" | "bits" | "flags"> {
  const byCase =
    share(texts, (text) => /s/i.test(text) && /z/i.test(text)) > 0.9 && texts.some((text) => /[sz]/.test(text));
  // Where the carry is spelled CY, the C of AC is not the carry.
  const spelled = texts.some((text) => /cy/i.test(text));
  const bits = new Uint8Array(256);
  for (const letter of Object.keys(LETTERS).filter((letter) => !spelled || letter !== "c")) {
    bits[letter.toUpperCase().charCodeAt(0)] = bitOf(letter);
    if (!byCase) bits[letter.charCodeAt(0)] = bitOf(letter);
  }
  const lacksAc = texts.every((text) => text.length === 4 && !/[ah]/i.test(text));
  return { form: "letters", bits, flags: lacksAc ? ALL_FLAGS & ~maskOf(["ac"]) : ALL_FLAGS };
}
