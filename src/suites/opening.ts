/** The start of a test program, before it has worked anything out. What it prints there can be no result. */
import type { CpmMachine } from "../cpm/machine.ts";
import { OPCODES, opcodeName } from "../cpu/opcodes.ts";

/** These work nothing out. */
const MOVES = /^(?:MOV|MVI|LXI|LDAX?|STAX?|[LS]HLD|SPHL|XCHG|XTHL|PUSH|POP|JMP|CALL|RET|NOP|INX|[DE]I|OUT)$/;
/** Nor does a loop that looks for the end of its text. */
const TEXT_END = /(?:MOV A,M|LDAX .);(?:ORA A|ANA A|CPI)(?:;[JR]Z)?$/;
const MOST_OPENING_CYCLES = 20_000;

export function runOpening(machine: CpmMachine, maxCycles: number): void {
  const { cpu } = machine;
  const last = Math.min(MOST_OPENING_CYCLES, maxCycles);
  for (let latest = ""; machine.status === "running" && cpu.cycles < last; machine.runUntil(cpu.cycles + 1)) {
    const { code, operation } = OPCODES[cpu.peek(cpu.pc)]!;
    latest = `${latest};${opcodeName(code)}`.slice(-32);
    if (!MOVES.test(operation) && !TEXT_END.test(latest)) return;
  }
}
