import { expect, vi } from "vitest";
import { Arcade } from "../../src/arcade/arcade.ts";
import { assemble } from "../../src/asm/assemble.ts";
import { CpmMachine } from "../../src/cpm/machine.ts";
import { Debugger } from "../../src/debug/debugger.ts";

function debug(source, create) {
  const { bytes, symbols, diagnostics } = assemble(source);
  expect(diagnostics).toEqual([]);
  return new Debugger(create(bytes), { symbols });
}

export const onCpm = (source) => debug(` org 100h\n lxi sp,8000h\n${source}`, (bytes) => new CpmMachine(bytes));

/** Both interrupts run `handler`, which calls `tick`. The program starts at `main`. */
export const onArcade = (source) =>
  debug(
    `     jmp boot
          org 8
          jmp handler
          org 10h
handler:  push psw
          call tick
          pop psw
          ei
          ret
tick:     out 6
          ret
boot:     lxi sp,2400h
          ei
${source}`,
    (rom) => new Arcade({ rom }),
  );

/** Sees each time that a breakpoint's condition is asked in JavaScript. */
export function spyOn(breakpoint) {
  breakpoint.when = Object.assign(vi.fn(breakpoint.when), breakpoint.when);
  return breakpoint.when;
}

export const where = (debug) => debug.names.describe(debug.cpu.pc);
