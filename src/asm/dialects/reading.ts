import type { Line } from "../source.ts";
import { DIALECTS, type Dialect, type Trait, type Traits } from "./dialects.ts";
import { type Oddity, STEMS } from "./oddities.ts";
import { operandSigns, type Sign } from "./signs.ts";

export interface Place {
  readonly line: Line;
  /** How many lines had made bytes by then. */
  readonly position: number;
}

/** A place where the dialect decided something. */
export interface Fork extends Place {
  readonly trait: Trait;
}

/** One pass's view of its dialect. It keeps what it was asked, since only that can make another dialect's bytes differ. */
export class DialectReading {
  readonly dialect: Dialect;
  readonly isStated: boolean;
  /** The user named an old assembler, so what that takes is not second-guessed. */
  readonly isLiteral: boolean;
  readonly signs = new Set<Sign>();
  readonly forks: Fork[] = [];
  readonly oddities: { readonly oddity: Oddity; readonly line: Line }[] = [];
  readonly place: () => Place;
  private readonly redefinable = new Set<string>();
  private readonly stems = new Set<string>();

  constructor(dialect: Dialect, isStated: boolean, place: () => Place) {
    this.dialect = dialect;
    this.isStated = isStated;
    this.isLiteral = isStated && dialect !== "modern";
    this.place = place;
  }

  /** No old assembler is in question any more, so what only they would notice need not be looked for. */
  get isModern(): boolean {
    return this.dialect === "modern" && (this.isStated || this.signs.has("modern"));
  }

  /** Ask only where the answer may change the result. */
  ask<T extends Trait>(trait: T, place = this.place()): Traits[T] {
    const last = this.forks.at(-1);
    if (last?.trait !== trait || last.line !== place.line) this.forks.push({ trait, ...place });
    return DIALECTS[this.dialect][trait];
  }

  meet(oddity: Oddity): void {
    const [last, { line }] = [this.oddities.at(-1), this.place()];
    if (last?.oddity !== oddity || last.line !== line) this.oddities.push({ oddity, line });
  }

  /** An assembler that takes two variables or macros for one gives no error. */
  seeRedefinable(written: string): void {
    const name = written.toUpperCase();
    if (this.redefinable.has(name)) return;
    this.redefinable.add(name);
    for (const [oddity, stemOf] of Object.entries(STEMS)) {
      const stem = `${oddity} ${stemOf(name)}`;
      if (this.stems.has(stem)) this.meet(oddity as Oddity);
      // Long names that are made of words and share their start are a habit of today.
      if (this.stems.has(stem) && oddity === "sixteenLetters" && name.includes("_")) this.see("not m80");
      this.stems.add(stem);
    }
  }

  /** Takes over what was found in the first of M80's two passes. */
  inherit(first: DialectReading): void {
    for (const sign of first.signs) this.signs.add(sign);
    for (const fork of first.forks) this.forks.push(fork);
    for (const oddity of first.oddities) this.oddities.push(oddity);
  }

  /** The forks at which another dialect goes another way. */
  partings(other: Dialect): Fork[] {
    return this.forks.filter(({ trait }) => DIALECTS[other][trait] !== DIALECTS[this.dialect][trait]);
  }

  see(sign: Sign | undefined): void {
    if (sign) this.signs.add(sign);
  }

  /** A `^` or `%` in a macro shows nothing: it may be from an argument, where the old assemblers give it a meaning. */
  seeOperands(text: string): void {
    if (this.signs.has("modern")) return;
    const shown = this.place().line.isExpanded ? text.replace(/[\^%]/g, "+") : text;
    for (const sign of operandSigns(shown)) this.signs.add(sign);
  }
}
