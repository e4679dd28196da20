/** Turns a region into one WebAssembly function, with the registers in its variables. */
import { execute, holds } from "../../cpu/instructions.ts";
import {
  add,
  and,
  div,
  type Expression,
  entry,
  equal,
  less,
  not,
  shl,
  sub,
  times,
  type Value,
  variable,
} from "../../cpu/value.ts";
import { ENTRIES, SLOT_BITS, SLOTS, type Slot } from "../layout.ts";
import { clockOf, momentOf, TOTAL_READS } from "../moment.ts";
import type { Time } from "../probe.ts";
import { type Slots, writeField } from "../translation.ts";
import { Code, type Label } from "../wasm/code.ts";
import { PassedBreakpoints } from "./breakpoints.ts";
import { PASSED_TO_REGION, REGION_SIGNATURE } from "./convention.ts";
import type { Access } from "./filters.ts";
import { CompiledInstruction } from "./instruction.ts";
import { passLaps } from "./laps.ts";
import type { Program } from "./program.ts";
import type { Step } from "./region.ts";
import { StackWindow } from "./stack-window.ts";
import { type Place, structure } from "./structure.ts";

/** What is known on one way through the code, since the variables were last brought up to date. */
interface Path {
  readonly slots: Slots;
  /** The window that the stack pointer was last known to lie in. */
  readonly stack: StackWindow | undefined;
  readonly cycles: number;
  readonly instructions: number;
  /** Where the path began, for as long as it has changed nothing but registers. */
  readonly quietSince: Place | undefined;
  readonly breakpoints: PassedBreakpoints;
}

/** A place that is still to be emitted, next. */
interface Arrival {
  readonly place: Place;
  readonly path: Path;
}

/** Emits one way out of a step, up to a branch or an arrival. */
type Way = () => Arrival | undefined;

/** A place where paths meet, with those that have reached it so far. */
interface Junction {
  readonly label: Label;
  readonly paths: Path[];
}

const stackOffset = ({ stack, slots }: Path) => stack?.offsetOf(slots.sp);
const sameStack = (a: Path, b: Path) => a.stack === b.stack && stackOffset(a) === stackOffset(b);

type Tracked = (typeof PASSED_TO_REGION)[number];

export function emitRegion(program: Program, start: Step): Uint8Array {
  const places = structure(start);
  // Loops are first assumed to leave the stack pointer as they found it. Any that do not need another attempt.
  const unbalanced = new Set<Place>();
  for (;;) {
    const known = unbalanced.size;
    const body = new Emitter(program, places, unbalanced).emit(places.get(start)!);
    if (unbalanced.size === known) return body;
  }
}

class Emitter {
  private readonly code: Code;
  private readonly variables = {} as Record<Tracked, Expression>;
  private readonly exitPc: Expression;
  private readonly merges = new Map<Place, Junction>();
  private readonly loops = new Map<Place, Junction>();
  private exits = { onward: 0, toInterpreter: 0 };

  private readonly program: Program;
  private readonly places: Map<Step, Place>;
  private readonly unbalanced: Set<Place>;

  constructor(program: Program, places: Map<Step, Place>, unbalanced: Set<Place>) {
    this.program = program;
    this.places = places;
    this.unbalanced = unbalanced;
    const { parameters, floats } = REGION_SIGNATURE;
    this.code = new Code(parameters, program.hasFilters ? TOTAL_READS : []);
    this.exitPc = this.code.newVariable(0xffff);
    for (const [index, name] of PASSED_TO_REGION.entries()) {
      const bits = name in SLOT_BITS ? SLOT_BITS[name as Slot] : undefined;
      this.variables[name] = index < parameters - floats ? variable(index, bits) : this.code.fromFloat(index, bits);
    }
  }

  emit(start: Place): Uint8Array {
    const { code, variables, exitPc } = this;
    code.block((toInterpreter) => {
      code.block((onward) => {
        this.exits = { onward, toInterpreter };
        const path = this.pathFrom(start, []);
        this.checkBudget(start, path);
        this.enter(start, path);
      });
      const next = code.hold(entry(ENTRIES, shl(exitPc, 1), 2));
      code.if(not(next), () => code.branch(toInterpreter));
      const state = PASSED_TO_REGION.map((name) => variables[name]);
      code.callFromTable(next, 0, state, { floats: REGION_SIGNATURE.floats, tail: true });
    });
    for (const name of PASSED_TO_REGION) writeField(code, name, variables[name]);
    code.return(exitPc);
    return code.finish();
  }

  /** Emits a place and all that it dominates. */
  private enter(place: Place, arriving: Path): void {
    const emitBody = (path: Path) => this.emitMerges(place, place.merges.length, path);
    const emitLoop = (path: Path, known: Path[]) => {
      this.settle(path);
      this.code.loop((label) => {
        this.loops.set(place, { label, paths: known });
        this.withStackWindow(place, this.pathFrom(place, known), emitBody);
        this.loops.delete(place);
      });
    };
    if (!place.startsLoop) this.withStackWindow(place, arriving, emitBody);
    else if (this.unbalanced.has(place)) emitLoop(arriving, []);
    else this.withStackWindow(place, arriving, (path) => emitLoop(path, [path]));
  }

  /** Opens a new window if the stack pointer has left the old one. */
  private withStackWindow(place: Place, path: Path, emit: (path: Path) => void): void {
    if (stackOffset(path) !== undefined) {
      emit(path);
      return;
    }
    const { code, program } = this;
    const stack = new StackWindow(code.newVariable());
    const refuse = () => this.leave(path, place.step.address, this.exits.toInterpreter);
    code.withPrologue(
      () => emit({ ...path, stack, slots: { ...path.slots, sp: stack.addressAt(0) } }),
      () => stack.emitCheck(code, path.slots.sp, program.watchesReads || program.wiring.memory !== undefined, refuse),
    );
  }

  /** Wraps a step in a block for each merge that it dominates, so that leaving the block arrives at the merge. */
  private emitMerges(place: Place, count: number, path: Path): void {
    const merge = place.merges[count - 1];
    if (!merge) {
      this.goOn(this.emitStep(place, path));
      return;
    }
    const paths: Path[] = [];
    this.code.block((label) => {
      this.merges.set(merge, { label, paths });
      this.emitMerges(place, count - 1, path);
    });
    if (paths.length > 0) this.enter(merge, this.pathFrom(merge, paths));
  }

  /** Straight code is emitted in a loop: a recursion as deep as the region could overflow a worker's stack. */
  private goOn(first: Arrival | undefined): void {
    let next = first;
    while (next && !next.place.startsLoop && next.place.merges.length === 0 && stackOffset(next.path) !== undefined) {
      next = this.emitStep(next.place, next.path);
    }
    if (next) this.enter(next.place, next.path);
  }

  private emitStep(place: Place, path: Path): Arrival | undefined {
    const { code, program } = this;
    const stack = path.stack!;
    const { step } = place;
    const { opcode } = step;
    const instructions = path.instructions + 1;
    const executed = add(this.variables.executed, instructions);
    const abandon = () => this.leave(path, step.address, this.exits.toInterpreter);
    const moment = (earliest: Time = path, latest?: Time) =>
      momentOf(path.slots, step.address, program.wiring, clockOf(code, this.variables, earliest, latest));
    const around = { code, program, moment, abandon };
    const breakpoints = path.breakpoints.pass(around, step, path);
    let withReads = breakpoints;
    const filterRead = (read: Access) => {
      withReads = withReads.passRead(around, read, path);
    };
    const cpu = new CompiledInstruction(
      { code, program, stack, executed, moment, filterRead, abandon },
      path.slots,
      step,
    );

    const act = () => {
      execute(cpu, opcode);
      const after = {
        slots: cpu.slots,
        stack,
        cycles: path.cycles + opcode.cyclesTaken,
        instructions,
        quietSince: cpu.hasEffect ? undefined : path.quietSince,
        breakpoints: cpu.hasEffect ? withReads.afterEffect() : withReads,
      };
      return this.follow(place, after, cpu.pc, step.taken);
    };
    const skip = () => {
      const after = { ...path, cycles: path.cycles + opcode.cycles, instructions, breakpoints };
      return this.follow(place, after, step.next, step.skipped ? [step.skipped] : []);
    };
    const condition = holds(cpu, opcode);
    return step.mostlyTaken ? this.fork(not(condition), skip, act) : this.fork(condition, act, skip);
  }

  /** Neither way comes back. The usual one is laid out straight on. */
  private fork(condition: Value, rare: Way, usual: Way): Arrival | undefined {
    if (typeof condition === "number") return condition ? rare() : usual();
    this.code.if(condition, () => this.goOn(rare()));
    return usual();
  }

  /** Goes on to whichever of the expected steps is at `pc`, or leaves. */
  private follow(from: Place, path: Path, pc: Value, expected: readonly Step[]): Arrival | undefined {
    const [likeliest, ...others] = expected;
    if (!likeliest) return this.leave(path, pc, this.exits.onward);
    return this.fork(
      not(equal(pc, likeliest.address)),
      () => this.follow(from, path, pc, others),
      () => this.goTo(from, this.places.get(likeliest)!, path),
    );
  }

  private goTo(from: Place, to: Place, path: Path): Arrival | undefined {
    if (to.order <= from.order) {
      const loop = this.loops.get(to);
      if (!loop) return this.leave(path, to.step.address, this.exits.onward);
      if (!loop.paths.every((entering) => sameStack(entering, path))) this.unbalanced.add(to);
      if (path.quietSince === to && !this.unbalanced.has(to)) this.skipWaiting(path);
      this.checkBudget(to, path);
      return this.branch(path, loop.label);
    }

    if (to.checked) this.checkBudget(to, path);
    const merge = this.merges.get(to);
    if (!merge) return { place: to, path };
    merge.paths.push(path);
    return this.branch(path, merge.label);
  }

  /** A lap that changes nothing will repeat until an interrupt, so all the laps that fit the slice pass at once. */
  private skipWaiting({ slots, cycles, instructions, breakpoints }: Path): void {
    const { code, variables } = this;
    if ((["bc", "de", "hl"] as const).some((pair) => slots[pair] !== variables[pair])) return;
    const same = (["a", "carry", "carries", "result"] as const).map((slot) => equal(slots[slot], variables[slot]));
    code.if(same.reduce(and), () => {
      const fitting = div(sub(variables.budget, cycles + 1), cycles);
      passLaps(code, breakpoints.repeats, fitting, { cycles, instructions }, (laps) => {
        code.assign(variables.budget, sub(variables.budget, times(laps, cycles)));
        code.assign(variables.executed, add(variables.executed, times(laps, instructions)));
      });
    });
  }

  private checkBudget({ reach, step }: Place, path: Path): void {
    const tooLittle = less(sub(this.variables.budget, path.cycles), reach + 1);
    this.code.if(tooLittle, () => this.leave(path, step.address, this.exits.toInterpreter));
  }

  private leave(path: Path, pc: Value, exit: Label): undefined {
    this.code.assign(this.exitPc, pc);
    return this.branch(path, exit);
  }

  private branch(path: Path, label: Label): undefined {
    this.settle(path);
    this.code.branch(label);
  }

  /** Brings the variables up to date. */
  private settle({ slots, cycles, instructions, breakpoints }: Path): void {
    const { variables } = this;
    breakpoints.settle(this.code);
    const targets = [variables.budget, variables.executed];
    const values = [sub(variables.budget, cycles), add(variables.executed, instructions)];
    for (const slot of SLOTS) {
      if (slots[slot] === variables[slot]) continue;
      targets.push(variables[slot]);
      values.push(slots[slot]);
    }
    this.code.assignAll(targets, values);
  }

  /** The path that goes on from where these have settled. It keeps the stack window if they agree on it. */
  private pathFrom(place: Place, [first, ...others]: readonly Path[]): Path {
    const { a, bc, de, hl, sp, carry, result, carries } = this.variables;
    const offset = first && others.every((other) => sameStack(first, other)) ? stackOffset(first) : undefined;
    const stack = offset === undefined ? undefined : first!.stack;
    const slots = { a, bc, de, hl, sp: stack?.addressAt(offset!) ?? sp, carry, result, carries };
    return { slots, stack, cycles: 0, instructions: 0, quietSince: place, breakpoints: new PassedBreakpoints() };
  }
}
