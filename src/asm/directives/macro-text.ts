/** Puts a macro's arguments into its body. */
import type { DialectReading } from "../dialects/reading.ts";
import { Fatal, WHOLE_LINE } from "../mistake.ts";
import { checkLength } from "../reader.ts";
import type { Line } from "../source.ts";
import { GENERATED } from "../symbol-table.ts";
import { STRING } from "../tokens.ts";

/** A word, with the sign that may join it to what comes before; or that sign alone. */
const WORD = String.raw`(&?)([\w?@$.]+)|&`;
const IN_CODE = new RegExp(`${STRING}|;.*|${WORD}`, "g");
const IN_STRING = new RegExp(WORD, "g");
const JOINED = new RegExp(String.raw`${STRING}|;.*|([\w?@$.&]+)`, "g");
const FIRST_NAME = /^[A-Z?@][\w?@$]*/i;
const ANY_NAME = /[A-Z?@][\w?@$]*/gi;
const READS_CHARACTERS = /^[^'";]*\b(?:IRPC|IFIDN|IFDIF)\s/i;
const TESTS_FOR_EMPTY = /^[^'";]*\b(?:NUL|IFN?B)\s/i;

/** These keep the work on a long line in step with its length. */
const NEARBY = 200;
const MOST_JOINED = 20;
const MOST_REREADINGS = 8;

/** M80 leaves the `&` in a word that it joins, which shows if the word is used as text. */
export const holdsJoin = ({ joined }: Line, text: string): boolean =>
  joined?.some((word) => text.includes(word)) ?? false;

/** One round of a macro or repeat. `&` joins a parameter to its neighbour, and marks one inside a string. */
export class Substitution {
  /** By the parameter's name in upper case. */
  private readonly bindings: ReadonlyMap<string, string>;
  private readonly call: Line;
  private readonly reading: DialectReading;
  /** The start of the line in hand, and how many characters it has gained. */
  private opening = "";
  private added = 0;
  /** How many parameters its strings have had, but for any that was the first and ended its string. */
  private marked = 0;

  constructor(bindings: ReadonlyMap<string, string>, call: Line, reading: DialectReading) {
    this.bindings = bindings;
    this.call = call;
    this.reading = reading;
  }

  apply(line: Line): Line {
    if (this.bindings.size === 0) return line;
    this.opening = line.text.slice(0, NEARBY);
    this.added = this.marked = 0;
    const text = this.replace(line.text, IN_CODE);
    if (text === line.text) return line;
    const { file, number, caller } = line;
    return { file, number, text, caller, isExpanded: true, joined: this.joinedWords(line, text) };
  }

  private joinedWords(line: Line, text: string): string[] | undefined {
    if (this.reading.isModern || !(line.joined || this.call.joined || line.text.includes("&"))) return undefined;
    const words = new Set([this.call.joined ?? [], line.joined ?? []].flat().filter((word) => text.includes(word)));
    this.added = 0;
    for (const [, word] of line.text.matchAll(JOINED)) {
      const joined = word?.includes("&") ? this.replace(word, IN_CODE) : word;
      if (joined !== word) for (const piece of joined!.split(/[\s,;<>]+/)) words.add(piece);
    }
    // Every text holds the empty word.
    return words.size > MOST_JOINED ? [""] : [...words];
  }

  private replace(source: string, pattern: RegExp, depth = 0): string {
    const { bindings, reading } = this;
    const isString = pattern === IN_STRING;
    let lastEnd = -1;
    return source.replace(pattern, (whole, before: string | undefined, word: string | undefined, at: number) => {
      const isJoined = at === lastEnd && whole[0] === "&";
      const unchanged = isJoined ? whole.slice(1) : whole;
      if (word === undefined) return /^['"]/.test(whole) ? this.replace(whole, IN_STRING, depth) : unchanged;
      const end = at + whole.length;
      const head = this.headOf(word, isString && source[end] === "&");
      const rest = word.slice(head.length);
      // What follows a dot stays, so that `sprite.width` works for a parameter `sprite`.
      const isWhole = (!isString && !rest.includes(".")) || bindings.has(rest.toUpperCase());
      const name = isWhole ? rest : rest.split(isString ? /[.$_]/ : ".", 1)[0]!;
      let argument = bindings.get(name.toUpperCase());
      if (argument !== undefined && isString) {
        const [isLed, isTrailed] = [!head && before === "&", name === rest && source[end] === "&"];
        if (this.marked > 0 && !(this.marked === 1 && isJoined && !isTrailed)) reading.meet("secondInString");
        argument = isLed || isTrailed ? this.inString(name, rest[name.length], argument, isLed) : undefined;
        if (argument !== undefined && (this.marked > 0 || end + Number(isTrailed) < source.length - 1)) this.marked++;
      }
      if (argument === undefined) return unchanged;
      if (argument === "" && !isString && this.showsWhenEmpty(source, at, end)) reading.meet("emptyBesideText");
      if (argument !== "") argument = this.reread(argument, pattern, depth);
      else if ((isString || READS_CHARACTERS.test(this.opening)) && reading.ask("emptyIsNul")) argument = "\0";
      if (name === rest) lastEnd = end;
      this.added += argument.length;
      checkLength(this.added);
      const kept = head && this.replace(before + head, pattern, depth).replace(isJoined ? /^&/ : "", "");
      return kept + argument + rest.slice(name.length);
    });
  }

  /** What comes before a parameter that ends a word, to an assembler that finds `H` in `10H`, or `P` in `'A.P&'`. */
  private headOf(word: string, isMarked: boolean): string {
    const signed = isMarked && !this.isParameter(word) && /^.*[.$_]/.exec(word)?.[0];
    if (signed && this.isParameter(word.slice(signed.length)))
      return this.reading.ask("parameterEnds").includes(signed.at(-1)!) ? signed : "";
    const digits = word[0]! <= "9" && /^\d[\d$]*/.exec(word)?.[0];
    return digits && this.isParameter(word.slice(digits.length)) && this.reading.ask("suffixIsName") ? digits : "";
  }

  private isParameter(name: string): boolean {
    return this.bindings.has(name.toUpperCase());
  }

  /** MAC turns all outside strings to upper case, so it finds no parameter that is written small inside one. */
  private inString(parameter: string, sign: string | undefined, argument: string, isLed: boolean): string | undefined {
    const { reading } = this;
    if (/[a-z]/.test(parameter) && reading.ask("upperCaseArguments")) return undefined;
    if (sign && !reading.ask("parameterEnds").includes(sign)) return undefined;
    if (!isLed && !reading.ask("ampersandMayTrail")) return undefined;
    if (argument.startsWith(GENERATED)) reading.meet("localInString");
    if (holdsJoin(this.call, argument)) reading.meet("joinInText");
    return /^[^']*[a-z]/.test(argument) && reading.ask("upperCaseArguments") ? argument.toUpperCase() : argument;
  }

  /** To M80 an empty argument is a character, which only some neighbours hide. */
  private showsWhenEmpty(source: string, at: number, end: number): boolean {
    const after = source.slice(end, end + NEARBY);
    if (/^\s+,/.test(after)) return true;
    const isLed = /^[\s<]&$/.test(source.slice(at - 1, at + 1)) || holdsJoin(this.call, "");
    return (isLed || /^\s+(?!\s|;;)/.test(after)) && TESTS_FOR_EMPTY.test(this.opening);
  }

  /** MAC reads on from the first word of an argument as if the rest were part of the body. */
  private reread(argument: string, pattern: RegExp, depth: number): string {
    if (this.reading.isModern) return argument;
    const rest = argument.replace(FIRST_NAME, "");
    const holdsParameter = rest.match(ANY_NAME)?.some((name) => this.isParameter(name));
    if (!holdsParameter || !this.reading.ask("rereadsArguments")) return argument;
    if (depth < MOST_REREADINGS) return argument.slice(0, -rest.length) + this.replace(rest, pattern, depth + 1);
    const message = "MAC looks for parameters in an argument too, and here would never end.";
    throw new Fatal(WHOLE_LINE, message, "Rename the parameter.");
  }
}
