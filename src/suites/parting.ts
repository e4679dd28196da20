/** What a program says as it ends: a mere goodbye, or something that may tell of a crash. */
import { OPCODES } from "../cpu/opcodes.ts";

const GOODBYE =
  /\b(?:ok|done|finished|completed?|stopp(?:ed|ing)|exiting|quit|(?:good)?bye|end|executed|ran|reached|total|elapsed)\b/gi;
/** These may go with a goodbye. */
const PARTICULARS = /\b(?:after|in|of|the|log|trace|limit|time|ms|(?:instruction|step|cycle|frame|second)s?)\b/gi;
const DISASSEMBLY = `hl sp psw ${OPCODES.map(({ mnemonic }) => mnemonic)}`;
/** Of the words that could be numbers, only one is ever meant as a word. */
const WORDS = /\b(?:bad|(?![a-f]+\b)[a-z]{2,})\b|\?/g;

/** The first of a program's last lines with a word that it has not used before, and that is no mere goodbye. */
export function strangeLine(last: readonly string[], earlier: readonly string[]): string | undefined {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(WORDS) ?? [];
  const usual = [...new Set(wordsOf(`${earlier} ${DISASSEMBLY}`))];
  const saysGoodbye = last.some((line) => line.search(GOODBYE) >= 0);
  return last.find((line) => {
    const rest = (saysGoodbye ? line.replace(GOODBYE, "").replace(PARTICULARS, "") : line).toLowerCase();
    // A line may have been cut inside a word.
    const isUsual = (word: string) =>
      usual.some((each) => (rest.endsWith(word) ? each.startsWith(word) : each === word));
    return !wordsOf(rest).every(isUsual);
  });
}
