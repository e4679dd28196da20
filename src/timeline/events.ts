import type { Register } from "../cpu/registers.ts";
import type { Machine } from "../machine/machine.ts";

/** Anything that changes a machine from outside: an input, or an edit of a register or a byte. */
export type Action<Input> =
  | { readonly input: Input }
  | { readonly register: Register; readonly value: number }
  | { readonly address: number; readonly value: number };

/** An action that happens between instructions, as soon as the cycle count has reached `cycle`. */
export type TimedEvent<Input> = Action<Input> & { readonly cycle: number };

export function perform<Input>(machine: Machine<Input>, action: Action<Input>): void {
  if ("input" in action) machine.apply(action.input);
  else if ("register" in action) machine.cpu[action.register] = action.value;
  else machine.poke(action.address, action.value);
}

/** Events in order of time. Play repeats a few actions endlessly, so each is kept once and an event is two numbers. */
export class EventLog<Input> {
  private readonly cycles: number[] = [];
  private readonly actions: Action<Input>[] = [];
  private readonly distinct = new Map<string, Action<Input>>();

  get length(): number {
    return this.cycles.length;
  }

  /** Infinity past the last event. */
  cycleAt(index: number): number {
    return index < this.cycles.length ? this.cycles[index]! : Number.POSITIVE_INFINITY;
  }

  actionAt(index: number): Action<Input> {
    return this.actions[index]!;
  }

  push(cycle: number, action: Action<Input>): void {
    const json = JSON.stringify(action);
    if (!this.distinct.has(json)) this.distinct.set(json, JSON.parse(json));
    this.cycles.push(cycle);
    this.actions.push(this.distinct.get(json)!);
  }

  truncate(length: number): void {
    this.cycles.length = this.actions.length = length;
  }

  toArray(): TimedEvent<Input>[] {
    return this.cycles.map((cycle, index) => ({ cycle, ...this.actions[index]! }));
  }
}
