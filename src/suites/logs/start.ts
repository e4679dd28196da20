/** Brings our machine to the first state of a log. */
import type { Snapshot } from "../../machine/machine.ts";
import { REGISTER_FIELDS, Slot, type State } from "./fields.ts";
import type { Follower } from "./follower.ts";
import type { Matcher } from "./matcher.ts";
import { isAlive } from "./program.ts";
import { codeAt, type Stepper } from "./stepper.ts";

/**
 * `entry`: the log starts with the program. `found`: it starts later, in a state that our own run goes through.
 * `placed`: it starts somewhere else, and we put the CPU there.
 */
export interface Start {
  readonly kind: "entry" | "found" | "placed";
  readonly snapshot: Snapshot;
}

const STATE_FIELDS = [...REGISTER_FIELDS, "f"] as const;
const MOST_SEARCH_CYCLES = 3e8;
const MOST_VISITS = 2e6;
const MOST_SEEK_CYCLES = 3e10;
const NEAR_CYCLES = 64;

/** Gives the CPU the registers of the log's first state. Returns false if that state is at another address. */
export function begin(follower: Follower, log: State, { kind, snapshot }: Start): boolean {
  const { stepper, matcher } = follower;
  const { cpu } = stepper;
  const adopt = () => follower.edit(() => matcher.adopt(log, STATE_FIELDS));
  const run = () => {
    [matcher.ranAt, matcher.ranCode] = [cpu.pc, codeAt(cpu, cpu.pc)];
    stepper.step(matcher.ranCode);
  };
  stepper.machine.restore(snapshot);
  cpu.state = { ...cpu.state, request: null };
  if (kind === "placed") follower.edit(() => matcher.adopt(log, ["pc"]));

  if (matcher.timing.after) {
    // The first instruction is not shown starting, but if it pushes, it must push where the log's did.
    const { sp } = cpu;
    stepper.capture();
    stepper.mark();
    run();
    const pushed = (sp - cpu.sp) & 0xffff;
    stepper.undo();
    if (pushed === 2 && matcher.fields.includes("sp"))
      follower.edit(() => Object.assign(cpu, { sp: log[Slot.sp]! + 2 }));
    run();
  }
  adopt();
  stepper.capture();
  const fits = matcher.pcMatches(log);
  follower.accept(log);
  return fits;
}

/** The moments of our own run around the log's first state; or none, if it is not met soon. */
export function findStart(stepper: Stepper, matcher: Matcher, log: State): Start[] {
  const { machine, cpu } = stepper;
  const powerOn = machine.snapshot();
  const pc = log[Slot.pc]!;
  const isThere = () =>
    stepper.capture() &&
    matcher.registersMatch(log) &&
    (!matcher.hasPc || (pc - cpu.pc) >>> 0 <= 3 || matcher.ranAt === pc);
  const step = () => {
    matcher.ranAt = cpu.pc;
    machine.runUntil(cpu.cycles + 1);
  };
  const around = (cycle: number): Start[] => {
    machine.restore(powerOn);
    machine.runUntil(cycle - NEAR_CYCLES);
    const moments: Snapshot[] = [];
    while (cpu.cycles < cycle + NEAR_CYCLES / 2 && isAlive(machine)) {
      if (cpu.cycles >= cycle - NEAR_CYCLES / 2) moments.push(machine.snapshot());
      step();
    }
    return moments.map((snapshot) => ({ kind: "found", snapshot }));
  };

  // The log's count of cycles, if it is exact, says where to look.
  const cycles = matcher.fields.includes("cycles") ? log[Slot.cycles]! : 0;
  if (cycles > 0 && cycles < MOST_SEEK_CYCLES) {
    machine.runUntil(cycles);
    if (cpu.cycles === cycles && stepper.capture() && matcher.registersMatch(log)) return around(cycles);
    machine.restore(powerOn);
  }

  let stepping = false;
  cpu.attach({ breakpoints: matcher.hasPc ? [pc - 3, pc - 2, pc - 1, pc] : [], onBreakpoint: () => !stepping });
  let found = false;
  for (
    let visits = 0;
    !found && visits < MOST_VISITS && cpu.cycles < MOST_SEARCH_CYCLES && isAlive(machine);
    visits++
  ) {
    stepping = false;
    matcher.ranAt = -1;
    if (matcher.hasPc) machine.runUntil(MOST_SEARCH_CYCLES);
    stepping = true;
    if (!isThere()) step();
    found = isThere();
  }
  cpu.attach();
  return found ? around(cpu.cycles) : [];
}
