/** Judges what surrounds the CPU: the shifter and the interrupts. What a game can live with is only noted. */
import { counted, grouped, hex } from "../../base/format.ts";
import { Sightings } from "../../base/sightings.ts";
import type { Reference } from "../reference.ts";
import type { LogFault } from "./blame.ts";
import { SLOT } from "./fields.ts";
import { Op, type RanInstruction } from "./stepper.ts";

/** Hobby emulators are a few per cent out, or give one interrupt a frame. */
const [RATE_TOLERANCE, SILENT_FRAMES] = [3, 10];
/** An unknown program is taken for a game once it has worked the board's ports, and run for this long. */
const GAME_FRAMES = 2;

const TIMING_RULE = "The board asks for RST 1 in the middle of the screen and RST 2 at its end: each once in a frame.";
const SHIFTER_RULE =
  "It keeps the last two bytes written to it, the newer on top, and reads as ((newer << 8 | older) >> (8 - amount)) & 0xFF. The amount has three bits.";
const PUSH_RULE = "An interrupt acts as RST: it pushes the address of the instruction that was to run next.";
const SYMPTOMS = {
  shifter: ["The shifter gives wrong bytes", SHIFTER_RULE],
  disabled: ["An interrupt comes while they are disabled", "Reset, DI and each interrupt disable them until EI."],
  push: ["An interrupt is taken wrongly", PUSH_RULE],
  return: ["An interrupt returns to the wrong address", PUSH_RULE],
  often: ["Interrupts come far too often", TIMING_RULE],
  seldom: ["Interrupts come far too seldom", TIMING_RULE],
  order: ["Interrupts do not alternate between RST 1 and RST 2", TIMING_RULE],
  none: ["No interrupt comes, though they are enabled", TIMING_RULE],
} as const;
type DeviceSymptom = keyof typeof SYMPTOMS;

export function deviceFault(symptom: DeviceSymptom, line: number, detail = ""): LogFault {
  const [title, rule] = SYMPTOMS[symptom];
  const device = symptom === "shifter" ? symptom : "interrupts";
  return { title: title + detail, opcodes: [], instructions: [], device, line, details: [rule] };
}

export class DeviceWatch {
  readonly seen = new Sightings<DeviceSymptom>();
  /** The cycle of the last EI. */
  enabledAt: number;
  interrupts = 0;
  /** The last two, the later first. */
  recent: { cycle: number; number: number; line: number }[] = [];
  /** How often each port has been written since an OUT to it met an interrupt. */
  readonly writes = new Uint32Array(256);

  private owed = 0;
  private readonly reference: Reference;
  private readonly shifter: (number | undefined)[];

  constructor(reference: Reference) {
    const ports = "ports" in reference.machine ? reference.machine.ports : [];
    this.reference = reference;
    this.enabledAt = reference.cpu.cycles;
    this.shifter = ["Data", "Amount", "Result"].map((use) => ports.find(({ name }) => name === `shift${use}`)?.port);
  }

  /** A log may not show on which side of an interrupt an OUT ran. `resumes` says that one has just returned. */
  ran({ opcode, before }: RanInstruction, resumes: boolean): void {
    if (opcode === Op.ei) this.enabledAt = this.reference.cpu.cycles;
    const port = (before[SLOT.op]! >> 8) & 0xff;
    if (opcode === Op.out) this.writes[port] = resumes ? 0 : this.writes[port]! + 1;
  }

  /** Whether an IN that gave another byte than ours was the shifter's fault. */
  blames(port: number, line: number, expected: number, got: number): boolean {
    const [data, amount, result] = this.shifter;
    const isSure = port === result && this.writes[data!]! >= 2 && this.writes[amount!]! >= 1;
    if (isSure) this.seen.add("shifter", line, `: after IN ${port}, A is ${hex(got, 2)}, not ${hex(expected, 2)}`);
    return isSure;
  }

  interrupted(number: number, line: number): void {
    const { seen, enabledAt, reference } = this;
    const [cycle, due] = [reference.cpu.cycles, Math.round(reference.timing.cyclesPerFrame / 2)];
    const [last, before] = this.recent;
    this.interrupts++;
    this.recent = [{ cycle, number, line }, ...this.recent.slice(0, 1)];
    if (!last || !before) return;
    const [period, wait] = [Math.round((cycle - before.cycle) / 2), cycle - Math.max(enabledAt, last.cycle)];
    const rate = () => `: one in ${grouped(period)} cycles, not ${grouped(due)}`;
    // Those that waited while they were disabled come in a burst, each soon after EI, until none is owed.
    if (wait < due / 10 && this.interrupts <= (cycle / due) * RATE_TOLERANCE) this.owed++;
    else if (period < due / RATE_TOLERANCE) seen.add("often", line, rate());
    if (wait > due * RATE_TOLERANCE) seen.add("seldom", line, rate());
    const numbers = [before.number, last.number, number];
    const alternates = numbers.includes(1) && numbers.includes(2);
    // A routine that lasts for half a frame loses the next interrupt on the board too.
    if (!alternates && enabledAt - last.cycle <= due * 0.9) seen.add("order", line, `: RST ${numbers.join(", ")}`);
  }

  finish(lastLine: number): void {
    const { cpu, timing } = this.reference;
    const wait = cpu.inte ? cpu.cycles - this.enabledAt : 0;
    if (timing.framesAt(wait) >= SILENT_FRAMES) this.seen.add("none", lastLine, `: for ${counted(wait, "cycle")}`);
  }

  get faults(): LogFault[] {
    const [{ game, cpu, timing }, { interrupts }] = [this.reference, this];
    const isKnown = game?.origin === "dump" || game?.origin === "bundled";
    const isGame = isKnown || (game && this.writes.some(Boolean) && timing.framesAt(cpu.cycles) >= GAME_FRAMES);
    return Array.from(this.seen).flatMap(([kind, { count, line, detail }]) => {
      // An interrupt may be lost or late now and then, and a burst may take two to end, so a fault must be the rule.
      const isRule = kind === "none" || count > Math.max(kind === "often" ? 2 : 1, (interrupts - this.owed - 2) / 2);
      return SYMPTOMS[kind][1] !== TIMING_RULE || (isGame && isRule) ? deviceFault(kind, line, detail) : [];
    });
  }
}
