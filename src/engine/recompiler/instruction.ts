import { add, and, byte, entry, equal, join, less, not, or, type Value, word } from "../../cpu/value.ts";
import { homeOf } from "../interpreter/memory.ts";
import { GUARDS, Guard, RAM, UNWRITABLE } from "../layout.ts";
import type { Moment } from "../probe.ts";
import { type Slots, Translation } from "../translation.ts";
import type { Code } from "../wasm/code.ts";
import { type Access, countsOf, hitsOfAccess, needsHandler, spend } from "./filters.ts";
import type { Instruction, Program } from "./program.ts";
import type { StackWindow } from "./stack-window.ts";

/** What an instruction needs from the region around it. */
export interface Surroundings {
  readonly code: Code;
  readonly program: Program;
  readonly stack: StackWindow;
  /** How many instructions the slice has run once this one is done. */
  readonly executed: Value;
  moment(): Moment;
  /** Emits the check of a read against the probe's filters. */
  filterRead(read: Access): void;
  /** Emits an exit that leaves the whole instruction to the interpreter. */
  abandon(): void;
}

/** An instruction whose address and operands are constants. It never calls the host. */
export class CompiledInstruction extends Translation {
  /** Whether it changes memory or a latch. */
  hasEffect = false;
  private readonly around: Surroundings;

  constructor(around: Surroundings, before: Slots, instruction: Instruction) {
    super(around.code, before, instruction.immediate ?? readImmediate(around, instruction), instruction.next);
    this.around = around;
  }

  load(address: Value): Value {
    return this.read(address, 1);
  }

  loadWord(address: Value): Value {
    return this.read(address, 2);
  }

  store(address: Value, value: Value): void {
    this.write(address, 1, value);
  }

  storeWord(address: Value, value: Value): void {
    this.write(address, 2, value);
  }

  input(port: Value): Value {
    return byte(this.around.program.wiring.inputCircuit!(port as number)!(this.latches()));
  }

  output(port: Value, value: Value): void {
    const circuit = this.around.program.wiring.outputCircuit!(port as number)!;
    this.code.if(circuit.tellHostIf?.(this.latches(), value) ?? 0, this.around.abandon);
    circuit.write(this.latches(), value);
    this.hasEffect = true;
  }

  override enableInterrupts(): void {
    super.enableInterrupts();
    this.hasEffect = true;
  }

  override disableInterrupts(): void {
    super.disableInterrupts();
    this.hasEffect = true;
  }

  protected executed(): Value {
    return this.around.executed;
  }

  private read(address: Value, width: 1 | 2): Value {
    const { code, program, stack, filterRead, abandon } = this.around;
    const { readFilters } = program.probe;
    const offset = program.filtersPops ? undefined : stack.offsetOf(address);
    if (offset !== undefined) {
      stack.use(offset, width, "read");
      return code.hold(entry(RAM, add(stack.base, offset), width));
    }
    const held = code.hold(address);
    if (!program.wiring.memory && !program.watchesReads) return code.hold(entry(RAM, held, width));

    // Neighbouring addresses need not have neighbouring homes.
    const homes = [held, word(add(held, 1))].slice(0, width).map((each) => homeOf(each, program.wiring));
    if (program.watchesReads && !readFilters) {
      for (const home of homes) code.if(and(entry(GUARDS, home, 1), Guard.readWatched), abandon);
    }
    const value = code.newVariable(256 ** width - 1);
    const [low, high = 0] = homes.map((home) => entry(RAM, home, 1));
    code.assign(value, entry(RAM, held, width));
    code.if(less(program.memory.firstMirror - width, held), () => code.assign(value, join(high, low!)));
    if (readFilters) filterRead({ homes, value });
    return value;
  }

  private write(address: Value, width: 1 | 2, value: Value): void {
    const { code, program, stack } = this.around;
    const offset = program.probe.writeFilters ? undefined : stack.offsetOf(address);
    if (offset !== undefined) {
      stack.use(offset, width, "written");
      code.store(RAM, add(stack.base, offset), width, value);
    } else {
      const held = code.hold(address);
      if (program.probe.writeFilters) this.filterWrite(held, width, value);
      else code.if(this.guardsOfStore(held, width), this.around.abandon);
      code.store(RAM, held, width, value);
    }
    this.hasEffect = true;
  }

  private guardsOfStore(address: Value, width: 1 | 2): Value {
    const guards = entry(GUARDS, address, width);
    return this.around.program.watchesReads ? and(guards, UNWRITABLE * 0x101) : guards;
  }

  /** A guarded store may go ahead if its only guard is a watch whose filters let it pass. */
  private filterWrite(address: Value, width: 1 | 2, value: Value): void {
    const { code, program, moment, abandon } = this.around;
    const guards = code.hold(this.guardsOfStore(address, width));
    const isKnown = typeof address === "number";
    const filters = isKnown ? program.probe.writeFilters! : program.inlineFilters;
    const watches = isKnown ? Guard.writeWatched | Guard.unfiltered : Guard.writeWatched;
    const homes = [address, word(add(address, 1))].slice(0, width);
    const hits = hitsOfAccess(filters, moment(), { homes, value, isWatched: !isKnown });
    code.if(guards, () => {
      const isOtherwiseGuarded = not(equal(and(guards, ~(watches * 0x101)), 0));
      code.ifLazily(or(isOtherwiseGuarded, needsHandler(hits)), abandon);
      // Nothing abandons an instruction after its store.
      spend(code, countsOf(hits));
    });
  }
}

function readImmediate({ code, program }: Surroundings, { address, opcode }: Instruction): Value {
  const byteAt = (offset: number) => entry(RAM, program.memory.home(address + offset), 1);
  return code.hold(opcode.size === 2 ? byteAt(1) : join(code.hold(byteAt(2)), code.hold(byteAt(1))));
}
