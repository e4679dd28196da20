import type { ProgramSymbol } from "../asm/debug-info.ts";
import { hex } from "../base/format.ts";

/** How far past a label an address may lie and still be described by it. */
const LONGEST_ROUTINE = 0x80;

/** A program's symbols, by name and by address. Where two clash, the earlier in the list wins. */
export class Names {
  private readonly values = new Map<string, number>();
  private readonly labels = new Map<number, string>();
  private readonly constants = new Map<number, string>();

  constructor(symbols: readonly ProgramSymbol[] = []) {
    for (const { name, value } of symbols.toReversed()) this.values.set(name.toLowerCase(), value);
    const endsAnother = ({ name }: ProgramSymbol) =>
      this.values.has(/^(.+?)_?end$/.exec(name.toLowerCase())?.[1] ?? "");
    // A label such as `TableEnd` shares its address with whatever comes next, which names it better.
    const byRank = symbols.toSorted((a, b) => Number(endsAnother(a)) - Number(endsAnother(b)));
    for (const { name, value, kind } of byRank.toReversed()) {
      // A small constant is more likely a count than an address.
      if (kind === "label") this.labels.set(value, name);
      else if (value > 0xff) this.constants.set(value, name);
    }
  }

  get labelled(): Iterable<number> {
    return this.labels.keys();
  }

  find(name: string): number | undefined {
    return this.values.get(name.toLowerCase());
  }

  labelAt(address: number): string | undefined {
    return this.labels.get(address);
  }

  /** A label, or else a constant with this value. */
  nameOf(address: number): string | undefined {
    return this.labels.get(address) ?? this.constants.get(address);
  }

  /** The last label before an address, if it is close, without any local part. */
  near(address: number): string | undefined {
    const offset = this.offsetFromLabel(address);
    return offset === undefined ? undefined : this.labels.get(address - offset)!.replace(/(?<=.)\..*/, "");
  }

  /** `draw+3`, or the bare address if no label is near. */
  describe(address: number): string {
    const offset = this.offsetFromLabel(address);
    if (offset === undefined) return hex(address, 4);
    return `${this.labels.get(address - offset)}${offset ? `+${offset}` : ""}`;
  }

  private offsetFromLabel(address: number): number | undefined {
    for (let offset = 0; offset < LONGEST_ROUTINE; offset++) if (this.labels.has(address - offset)) return offset;
    return undefined;
  }
}
