/** Why the machine is where it is, in words. */
import { hex } from "../../base/format.ts";
import type { Outcome } from "../../worker/debug/calls.ts";
import { names, notes } from "./notes.ts";
import { report } from "./state.ts";

const ENDINGS = {
  waiting: "The program is waiting for a key.",
  exited: "The program has ended. You can still go back.",
  halted: "The CPU has halted for good. You can still go back.",
};

/** `2000 (score)`, or the bare address. */
export function named(address: number): string {
  const name = names.value.nameOf(address);
  return name ? `${hex(address, 4)} (${name})` : hex(address, 4);
}

export function describeOutcome(outcome: Outcome, wasSearch = false): string {
  const { cpu, console } = report.peek()!;
  const here = names.peek().describe(cpu.pc);
  const paused = console && console.status !== "running" ? ENDINGS[console.status] : `Paused at ${here}.`;
  switch (outcome.reason) {
    case "arrived":
    case "blocked":
      return paused;
    case "limit":
      return wasSearch ? "Search cancelled." : paused;
    case "start":
      return cpu.cycles === report.peek()!.span.start ? "This is the start of the run." : "Nothing called this code.";
    case "unwritten":
      return `No instruction has written ${named(outcome.address)} since the start of the run.`;
    case "edited":
      return `${named(outcome.address)} was last set here, to ${hex(outcome.value, 2)}, by an edit.`;
    case "written":
      return `Last write: ${here} is about to put ${hex(outcome.value, 2)} in ${named(outcome.address)}.`;
  }
  const [address, port, value] = [named(outcome.address), hex(outcome.address, 2), hex(outcome.value, 2)];
  const { on = "execute", condition } = notes.peek().breakpoints[outcome.index] ?? {};
  return {
    execute: `Breakpoint at ${here}${condition ? `, where ${condition}` : ""}.`,
    read: `Watchpoint: ${here} is about to read ${value} from ${address}.`,
    write: `Watchpoint: ${here} is about to put ${value} in ${address}.`,
    input: `Watchpoint: ${here} is about to read ${value} from port ${port}.`,
    output: `Watchpoint: ${here} is about to send ${value} to port ${port}.`,
    undocumented: `Undocumented opcode ${value} at ${here}.`,
    watchdog: `The watchdog resets the CPU after this instruction, at ${here}.`,
  }[on];
}
