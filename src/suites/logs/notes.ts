/** What had to be taken from the log to stay in step with it, so that the report can say so. */
import { counted, grouped, hex } from "../../base/format.ts";

interface PortRead {
  readonly port: number;
  readonly expected: number;
  readonly got: number;
}

interface Tally {
  count: number;
  readonly line: number;
  readonly read: PortRead | undefined;
}

const first = ({ line }: Tally) => `first at line ${grouped(line)}`;
const times = (tally: Tally) => `${counted(tally.count, "time")}, ${first(tally)}`;

const WORDS = {
  interrupt: (tally) => `Took ${counted(tally.count, "interrupt")} where our board takes them too.`,
  "untimely interrupt": (tally) =>
    `Followed the log's timing for ${counted(tally.count, "interrupt")}, where it differs from ours, ${first(tally)}.`,
  owed: () => "",
  "hidden system": (tally) => `The log leaves out some or all of each call to CP/M, ${first(tally)}.`,
  "hidden port": (tally) =>
    `The log has no line for ${counted(tally.count, "IN or OUT", "INs and OUTs")}, ${first(tally)}.`,
  "own system": (tally) => `Skipped the log's own BDOS, and took the registers that it left: ${times(tally)}.`,
  answer: (tally) => `Took CP/M's answer from the log: ${times(tally)}.`,
  "page zero": (tally) =>
    `Took the address of the system, which LHLD reads from page zero, from the log: ${times(tally)}.`,
  input: (tally) => {
    const { port, expected, got } = tally.read!;
    return `Port ${port} gave the log other bytes than ours, and we took them: ${times(tally)} (${hex(got, 2)} for ${hex(expected, 2)}).`;
  },
  reset: (tally) => `Followed the watchdog's reset: ${times(tally)}.`,
} satisfies Record<string, (tally: Tally) => string>;

type Kind = keyof typeof WORDS;

export class Notes {
  private readonly tallies = new Map<string, Tally & { kind: Kind }>();

  add(kind: Kind, read?: PortRead, line = 0): void {
    const key = read ? `${kind} ${read.port}` : kind;
    const tally = this.tallies.get(key);
    if (tally) tally.count++;
    else this.tallies.set(key, { kind, count: 1, line, read });
  }

  has(kind: Kind): boolean {
    return this.tallies.has(kind);
  }

  get interrupted(): boolean {
    return this.has("interrupt") || this.has("untimely interrupt");
  }

  get sentences(): string[] {
    return [...this.tallies.values()].map((tally) => WORDS[tally.kind](tally)).filter(Boolean);
  }
}
