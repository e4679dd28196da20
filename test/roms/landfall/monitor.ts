import { VISIBLE_LINES } from "../../../src/arcade/beam.ts";
import { RAM, RAM_END, VIDEO_RAM } from "../../../src/arcade/memory-map.ts";
import type { Cabinet } from "./cabinet.ts";

/**
 * No write may come this close to the beam. Columns of one sprite are written closer together than that, in place and
 * in time, so the beam cannot pass through a sprite that is being drawn.
 */
const BEAM_CLEARANCE = 4;

const range = (start: number, end: number) => Array.from({ length: end - start }, (_, index) => start + index);

/** Watches from outside for what no edition may do. Gives a live count of each kind of fault. */
export function monitor(cabinet: Cabinet) {
  const { arcade } = cabinet;
  const { cpu } = arcade;
  const faults = { watchdog: 0, stack: 0, overrun: 0, beam: 0, wildWrite: 0 };
  const [waitStart, waitEnd, stackLimit] = ["AwaitBeam", "BeginPass", "STACK_LIMIT"].map((name) => cabinet.at(name));

  arcade.onWatchdog = () => void faults.watchdog++;
  cpu.attach({
    writes: [...range(0, RAM), ...range(stackLimit! - 2, stackLimit!), ...range(VIDEO_RAM, RAM_END + 0x2000)],
    onWrite(address) {
      if (address < RAM || address >= RAM_END) faults.wildWrite++;
      else if (address < VIDEO_RAM) faults.stack += Number(cpu.sp <= stackLimit!);
      else {
        const { line } = arcade.beam;
        const distance = Math.abs(((address - VIDEO_RAM) >> 5) - line);
        faults.beam += Number(line < VISIBLE_LINES && distance < BEAM_CLEARANCE);
      }
      return false;
    },
    // A frame's work is done if the next frame finds the program waiting for it. Booting takes the first two.
    onInterrupt(number) {
      const waiting = cpu.pc >= waitStart! && cpu.pc < waitEnd! && cabinet.byte("Pass") === cabinet.at("RIGHT_PASS");
      if (number === 2 && !waiting && arcade.frame > 2) faults.overrun++;
      return false;
    },
  });
  return faults;
}

export const NO_FAULTS = { watchdog: 0, stack: 0, overrun: 0, beam: 0, wildWrite: 0 };
