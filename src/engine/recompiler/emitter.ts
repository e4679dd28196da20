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
import { ENTRIES, Entry, type Field, SLOT_BITS, SLOTS, type Slot } from "../layout.ts";
import { readField, type Slots, writeField } from "../translation.ts";
import { Code, type Label } from "../wasm/code.ts";
import { PASSED_TO_REGION } from "./convention.ts";
import { CompiledInstruction } from "./instruction.ts";
import type { Program } from "./program.ts";
import type { Step } from "./region.ts";
import { StackWindow } from "./stack-window.ts";
import { type Place, structure } from "./structure.ts";

/** What is known on one way through the code, since the variables were last brought up to date. */
interface Path {
  readonly slots: Slots;
  readonly cycles: number;
  readonly instructions: number;
  /** Where the path began, for as long as it has changed nothing but registers. */
  readonly quietSince: Place | undefined;
}

/** A place where paths meet. */
interface Junction {
  readonly label: Label;
  /** The stack pointer's offset in the stack window, if every path so far agrees on it. */
  stackOffset: number | undefined | "unreached";
}

const COUNTERS = ["budget", "executed"] as const;
type Tracked = Slot | (typeof COUNTERS)[number];
const TRACKED: readonly Tracked[] = [...SLOTS, ...COUNTERS];

export function emitRegion(program: Program, start: Step): number[] {
  return new Emitter(program, start).emit();
}

class Emitter {
  private readonly code = new Code(PASSED_TO_REGION.length);
  private readonly variables = {} as Record<Tracked, Expression>;
  private readonly exitPc = this.code.newVariable(0xffff);
  private readonly stack = new StackWindow(this.code.newVariable());
  private readonly merges = new Map<Place, Junction>();
  private readonly loops = new Map<Place, Junction>();
  /** The slots that the region changes anywhere. The rest need not be written back. */
  private readonly changed = new Set<Field>(COUNTERS);
  private exits = { onward: 0, toInterpreter: 0 };

  private readonly program: Program;
  private readonly places: Map<Step, Place>;
  private readonly start: Place;

  constructor(program: Program, start: Step) {
    this.program = program;
    this.places = structure(start);
    this.start = this.places.get(start)!;
    for (const name of TRACKED) {
      const bits = name in SLOT_BITS ? SLOT_BITS[name as Slot] : undefined;
      const parameter = PASSED_TO_REGION.indexOf(name);
      this.variables[name] = parameter < 0 ? this.code.newVariable(bits) : variable(parameter, bits);
    }
  }

  emit(): number[] {
    const { code, variables, exitPc } = this;
    const inMemory = TRACKED.filter((name) => !PASSED_TO_REGION.includes(name));
    const writeBack = (names: readonly Tracked[]) => {
      for (const name of names) writeField(code, name, variables[name]);
    };
    const writeBackChanged = () => writeBack(inMemory.filter((name) => this.changed.has(name)));

    for (const name of inMemory) code.assign(variables[name], readField(name));
    code.block((done) => {
      code.block((toInterpreter) => {
        code.block((onward) => {
          this.exits = { onward, toInterpreter };
          code.withPrologue(
            () => this.enter(this.start, this.pathFrom(this.start, 0)),
            () => this.emitEntryChecks(),
          );
        });
        writeBackChanged();
        const next = code.hold(entry(ENTRIES, shl(exitPc, 1), 2));
        code.if(less(next, Entry.firstRegion), () => code.branch(done));
        const state = PASSED_TO_REGION.map((name) => variables[name as Tracked]);
        code.callFromTable(next, 0, state, true);
      });
      writeBackChanged();
    });
    writeBack(PASSED_TO_REGION as Tracked[]);
    code.return(exitPc);
    return code.finish();
  }

  private emitEntryChecks(): void {
    const { code, program, start, variables } = this;
    const refuse = () => {
      code.assign(this.exitPc, start.step.address);
      code.branch(this.exits.toInterpreter);
    };
    code.if(less(variables.budget, start.reach + 1), refuse);
    this.stack.emitCheck(code, variables.sp, program.watchesReads || program.wiring.memory !== undefined, refuse);
  }

  /** Emits a place and all that it dominates. */
  private enter(place: Place, path: Path): void {
    if (!place.startsLoop) {
      this.emitMerges(place, place.merges.length, path);
      return;
    }
    const stackOffset = this.stack.offsetOf(path.slots.sp);
    this.settle(path);
    this.code.loop((label) => {
      this.loops.set(place, { label, stackOffset });
      this.emitMerges(place, place.merges.length, this.pathFrom(place, stackOffset));
      this.loops.delete(place);
    });
  }

  /** Wraps a step in a block for each merge that it dominates, so that leaving the block arrives at the merge. */
  private emitMerges(place: Place, count: number, path: Path): void {
    const merge = place.merges[count - 1];
    if (!merge) {
      this.emitStep(place, path);
      return;
    }
    this.code.block((label) => {
      this.merges.set(merge, { label, stackOffset: "unreached" });
      this.emitMerges(place, count - 1, path);
    });
    const { stackOffset } = this.merges.get(merge)!;
    if (stackOffset !== "unreached") this.enter(merge, this.pathFrom(merge, stackOffset));
  }

  private emitStep(place: Place, path: Path): void {
    const { code, program, stack } = this;
    const { step } = place;
    const { opcode } = step;
    const instructions = path.instructions + 1;
    const executed = add(this.variables.executed, instructions);
    const abandon = () => this.leave(path, step.address, this.exits.toInterpreter);
    const cpu = new CompiledInstruction({ code, program, stack, executed, abandon }, path.slots, step);

    const act = () => {
      execute(cpu, opcode);
      const quietSince = cpu.hasEffect ? undefined : path.quietSince;
      const after = { slots: cpu.slots, cycles: path.cycles + opcode.cyclesTaken, instructions, quietSince };
      this.follow(place, after, cpu.pc, step.taken);
    };
    const skip = () => {
      const after = { ...path, cycles: path.cycles + opcode.cycles, instructions };
      this.follow(place, after, step.next, step.skipped ? [step.skipped] : []);
    };
    const condition = holds(cpu, opcode);
    if (step.mostlyTaken) this.fork(not(condition), skip, act);
    else this.fork(condition, act, skip);
  }

  /** Neither way comes back. The usual one is laid out straight on. */
  private fork(condition: Value, rare: () => void, usual: () => void): void {
    this.code.if(condition, rare);
    if (typeof condition !== "number" || condition === 0) usual();
  }

  /** Goes on to whichever of the expected steps is at `pc`, or leaves. */
  private follow(from: Place, path: Path, pc: Value, expected: readonly Step[]): void {
    const [likeliest, ...others] = expected;
    if (!likeliest) {
      this.leave(path, pc, this.exits.onward);
      return;
    }
    this.fork(
      not(equal(pc, likeliest.address)),
      () => this.follow(from, path, pc, others),
      () => this.goTo(from, this.places.get(likeliest)!, path),
    );
  }

  private goTo(from: Place, to: Place, path: Path): void {
    const stackOffset = this.stack.offsetOf(path.slots.sp);
    if (to.order <= from.order) {
      const loop = this.loops.get(to);
      if (!loop || (loop.stackOffset !== undefined && loop.stackOffset !== stackOffset)) {
        this.leave(path, to.step.address, this.exits.onward);
        return;
      }
      if (path.quietSince === to) this.skipWaiting(path);
      this.checkBudget(to, path);
      this.settle(path);
      this.code.branch(loop.label);
      return;
    }

    if (to.checked) this.checkBudget(to, path);
    const merge = this.merges.get(to);
    if (!merge) {
      this.enter(to, path);
      return;
    }
    const agreed = merge.stackOffset === "unreached" || merge.stackOffset === stackOffset;
    merge.stackOffset = agreed ? stackOffset : undefined;
    this.settle(path);
    this.code.branch(merge.label);
  }

  /** A lap that changes nothing will repeat until an interrupt, so all the laps that fit the slice pass at once. */
  private skipWaiting({ slots, cycles, instructions }: Path): void {
    const { code, variables } = this;
    if ((["bc", "de", "hl"] as const).some((pair) => slots[pair] !== variables[pair])) return;
    const same = SLOTS.map((slot) =>
      slot === "sp" && this.stack.offsetOf(slots.sp) !== undefined ? 1 : equal(slots[slot], variables[slot]),
    );
    code.if(same.reduce(and), () => {
      const laps = code.hold(div(sub(variables.budget, cycles + 1), cycles));
      code.assign(variables.budget, sub(variables.budget, times(laps, cycles)));
      code.assign(variables.executed, add(variables.executed, times(laps, instructions)));
    });
  }

  private checkBudget({ reach, step }: Place, path: Path): void {
    const tooLittle = less(sub(this.variables.budget, path.cycles), reach + 1);
    this.code.if(tooLittle, () => this.leave(path, step.address, this.exits.toInterpreter));
  }

  private leave(path: Path, pc: Value, exit: Label): void {
    this.code.assign(this.exitPc, pc);
    this.settle(path);
    this.code.branch(exit);
  }

  /** Brings the variables up to date. */
  private settle({ slots, cycles, instructions }: Path): void {
    const { variables } = this;
    const targets = [variables.budget, variables.executed];
    const values = [sub(variables.budget, cycles), add(variables.executed, instructions)];
    for (const slot of SLOTS) {
      if (slots[slot] === variables[slot]) continue;
      this.changed.add(slot);
      targets.push(variables[slot]);
      values.push(slots[slot]);
    }
    this.code.assignAll(targets, values);
  }

  private pathFrom(place: Place, stackOffset: number | undefined): Path {
    const { a, bc, de, hl, carry, result, carries } = this.variables;
    const sp = stackOffset === undefined ? this.variables.sp : this.stack.addressAt(stackOffset);
    return { slots: { a, bc, de, hl, sp, carry, result, carries }, cycles: 0, instructions: 0, quietSince: place };
  }
}
