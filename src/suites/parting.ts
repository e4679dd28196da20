/** What a program says as it ends: a mere goodbye, or something that may tell of a crash. */
import { OPCODES } from "../cpu/opcodes.ts";

const PARTING_WORDS = `
  ok done finished complete completed stopped stopping exiting quit bye goodbye end after executed ran in of the log trace
  limit reached total instructions steps cycles frames time elapsed seconds ms hl sp psw
  ${OPCODES.map(({ mnemonic }) => mnemonic)}`;
/** Of the words that could be numbers, only one is ever meant as a word. */
const WORDS = /\b(?:bad|(?![a-f]+\b)[a-z]{2,})\b|\?/g;

/** The first of a program's last lines with a word that it has not used before, and that is no mere word of parting. */
export function strangeLine(last: readonly string[], earlier: readonly string[]): string | undefined {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(WORDS) ?? [];
  const usual = [...new Set(wordsOf(`${earlier} ${PARTING_WORDS}`))];
  // A line may have been cut inside a word.
  const isUsual = (word: string, line: string) =>
    usual.some(
      (each) => each === word || each === `${word}s` || (each.startsWith(word) && line.toLowerCase().endsWith(word)),
    );
  return last.find((line) => !wordsOf(line).every((word) => isUsual(word, line)));
}
