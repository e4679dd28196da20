import { tooLarge } from "../base/too-large.ts";
import { Cpu, type CpuOptions } from "../engine/cpu.ts";
import type { Machine, Snapshot } from "../machine/machine.ts";
import { BDOS_CALLS, BIOS_CALLS, type SystemCall, type UnsupportedCall } from "./calls.ts";
import { installCommandTail } from "./command-tail.ts";
import { Console } from "./console.ts";
import type { Drive } from "./drive.ts";
import { FileCalls } from "./file-calls.ts";
import { StrayOpcodes } from "./stray-opcodes.ts";
import {
  BIOS_ENTRIES,
  firstJump,
  Latch,
  MOST_PROGRAM_BYTES,
  type Placement,
  PROGRAM_START,
  SYSTEMS,
  type System,
  type SystemName,
  systemFor,
  WIRING,
} from "./systems.ts";

/** One byte typed on the console. */
export interface CpmInput {
  readonly key: number;
}

export interface CpmOptions extends Placement, Pick<CpuOptions, "engine" | "patience" | "undocumented"> {
  /** By default `harness`, unless the program looks for a BIOS or has a drive. */
  readonly system?: SystemName;
  /** What follows the program's name on the command line. Only the full system has one. */
  readonly tail?: string;
  /** Drive A. Without it, no file is reachable. */
  readonly drive?: Drive | undefined;
  /** Hears each byte sent to the console. */
  print?(byte: number): void;
  /** Hears of a call that needs a disk or another device. The program is told that it failed, and goes on. */
  unsupported?(call: UnsupportedCall): void;
}

/** `waiting` is for a key. Nothing interrupts this machine, so `halted` is as final as `exited`. */
export type CpmStatus = "running" | "waiting" | "exited" | "halted";

/** A CP/M computer with a console, and perhaps one drive. No time passes while it waits for a key. */
export class CpmMachine implements Machine<CpmInput> {
  readonly cpu: Cpu;
  readonly strays: StrayOpcodes;
  readonly drive: Drive | undefined;
  private readonly files: FileCalls | undefined;
  private readonly console: Console;
  private readonly system: System;
  private readonly unsupported: CpmOptions["unsupported"];
  private exited = false;

  constructor(program: Uint8Array, options: CpmOptions = {}) {
    const { origin = PROGRAM_START, drive, system = drive ? "full" : systemFor(program, origin), tail = "" } = options;
    const { engine, patience, print = () => {}, unsupported } = options;
    const room =
      (system === "full" || origin === PROGRAM_START ? PROGRAM_START + MOST_PROGRAM_BYTES : 0x10000) - origin;
    if (program.length > room) throw tooLarge("The program", "CP/M", Math.max(0, room));
    this.strays = new StrayOpcodes(program, origin);
    this.cpu = new Cpu({
      engine,
      patience,
      wiring: WIRING,
      output: () => this.serve(),
      halted: () => this.cpu.stop(),
      undocumented: (opcode) => {
        this.strays.note(opcode, this.cpu.pc, this.cpu.instructions);
        options.undocumented?.(opcode);
      },
    });
    this.console = new Console(this.cpu, print, () => this.exit());
    this.drive = drive;
    this.files = drive && new FileCalls(this.cpu, drive);
    this.system = SYSTEMS[system];
    this.unsupported = unsupported;

    this.cpu.write(origin, program);
    this.cpu.pc = options.start ?? (system === "bare" ? undefined : firstJump(program, origin)) ?? origin;
    this.system.install(this.cpu);
    if (system === "full") installCommandTail(this.cpu, tail);
  }

  get status(): CpmStatus {
    if (this.exited) return "exited";
    if (this.cpu.halted) return "halted";
    return this.console.waiting ? "waiting" : "running";
  }

  /** How many bytes the program has printed, which after a restore is where a transcript should be cut. */
  get printed(): number {
    return this.console.printed;
  }

  /** How often the program has asked whether a key is ready. It wraps at 32 bits. */
  get polls(): number {
    return this.cpu.latches[Latch.polls]!;
  }

  /** Whether a typed key has yet to be read. */
  get keyReady(): boolean {
    return this.cpu.latches[Latch.status] !== 0;
  }

  runUntil(cycle: number): boolean {
    return this.status === "running" && this.cpu.runUntil(cycle);
  }

  apply({ key }: CpmInput): void {
    this.console.type(key);
  }

  poke(address: number, value: number): void {
    this.cpu.write(address & 0xffff, [value]);
  }

  snapshot(): Snapshot {
    const { cpu, drive } = this;
    const devices = { ...this.console.state, ...this.files?.state, exited: Number(this.exited) };
    return { cpu: cpu.state, ram: cpu.memory.slice(), devices, ...(drive && { files: drive.changes }) };
  }

  restore({ cpu, ram, devices, files }: Snapshot): void {
    this.cpu.write(0, ram);
    this.cpu.state = cpu;
    this.console.state = devices as Console["state"];
    if (this.drive && this.files && files) {
      this.drive.changes = files;
      this.files.state = devices as FileCalls["state"];
    }
    this.exited = devices.exited === 1;
  }

  private serve(): void {
    const { c } = this.cpu;
    const service = this.system.serviceAt(this.cpu);
    const fileCall = service === "bdos" ? this.files?.calls[c] : undefined;
    if (fileCall) this.console.answer(fileCall());
    else if (service === "exit" || (service === "bdos" && c === 0)) this.exit();
    else if (service === "bdos") this.call(BDOS_CALLS[c], "BDOS", c);
    else if (service !== undefined) this.call(BIOS_CALLS[BIOS_ENTRIES[service]!], "BIOS", service);
  }

  private call(call: SystemCall | undefined, layer: UnsupportedCall["layer"], number: number): void {
    const { cpu, console } = this;
    if (call) {
      call(console, cpu);
      return;
    }
    const returnAddress = cpu.peekWord(cpu.sp);
    console.answer(0xff);
    this.unsupported?.({ layer, number, caller: (returnAddress - 3) & 0xffff });
  }

  private exit(): void {
    this.exited = true;
    this.cpu.stop();
  }
}
