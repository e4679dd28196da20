import { VISIBLE_LINES } from "../../../src/arcade/beam.ts";
import { RAM, RAM_END, VIDEO_RAM } from "../../../src/arcade/memory-map.ts";
import type { Probe } from "../../../src/engine/probe.ts";
import type { Cabinet } from "./cabinet.ts";

/** The right pass must write this many lines ahead of the beam, and the left pass as many behind it. */
const BEAM_CLEARANCE = 4;

const range = (start: number, end: number) => Array.from({ length: end - start }, (_, index) => start + index);

/** Watches from outside for what no edition may do. Gives a live count of each kind of fault. */
export function monitor(cabinet: Cabinet, more: Probe = {}) {
  const { arcade } = cabinet;
  const { cpu } = arcade;
  const faults = { watchdog: 0, stack: 0, overrun: 0, beam: 0, wildWrite: 0 };
  const [waitStart, waitEnd, stackLimit] = ["AwaitBeam", "BeginPass", "STACK_LIMIT"].map((name) => cabinet.at(name));

  // Imported names are slow to reach under the test runner, and these are needed at every write.
  const [ram, videoRam, ramEnd, visibleLines] = [RAM, VIDEO_RAM, RAM_END, VISIBLE_LINES];
  const [pass, rightPass] = [cabinet.at("Pass"), cabinet.at("RIGHT_PASS")];
  const inRightPass = () => cpu.memory[pass] === rightPass;

  arcade.onWatchdog = () => void faults.watchdog++;
  cpu.attach({
    ...more,
    writes: [...range(0, RAM), ...range(stackLimit! - 2, stackLimit!), ...range(VIDEO_RAM, RAM_END + 0x2000)],
    onWrite(address) {
      if (address < ram || address >= ramEnd) faults.wildWrite++;
      else if (address < videoRam) faults.stack += Number(cpu.sp <= stackLimit!);
      else {
        const { line } = arcade.beam;
        const lead = ((address - videoRam) >> 5) - line;
        faults.beam += Number(line < visibleLines && (inRightPass() ? lead : -lead) < BEAM_CLEARANCE);
      }
      return false;
    },
    // A frame's work is done if the next frame finds the program waiting for it. Booting takes the first two.
    onInterrupt(number) {
      const waiting = cpu.pc >= waitStart! && cpu.pc < waitEnd! && inRightPass();
      if (number === 2 && !waiting && arcade.frame > 2) faults.overrun++;
      return false;
    },
  });
  return faults;
}

export const NO_FAULTS = { watchdog: 0, stack: 0, overrun: 0, beam: 0, wildWrite: 0 };
