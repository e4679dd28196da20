/** Plain ways for a hobby emulator to print its steps. */
import { assemble } from "../../src/asm/assemble.ts";
import { type Hobby, runHobby, type Step } from "./hobby-emulator.ts";
import { compared, recorded } from "./logs.ts";

export type State = Step["before"];

export const medley = assemble(recorded("medley.asm")).bytes;
export const x = (value: number, digits = 2) => value.toString(16).padStart(digits, "0");
export const bit = ({ f }: State, place: number) => (f >> place) & 1;
export const registers = (r: State) =>
  `PC=${x(r.pc, 4)} A=${x(r.a)} BC=${x(r.b)}${x(r.c)} DE=${x(r.d)}${x(r.e)} HL=${x(r.h)}${x(r.l)} SP=${x(r.sp, 4)}`;
export const plain = ({ before }: Step) => `${registers(before)} F=${x(before.f)}`;
export const after = (step: Step) => plain({ ...step, before: { ...step.after, pc: step.before.pc } });
export const withOpcode = (step: Step) => `${plain(step)} OP=${x(step.opcode)}`;
export const textOf = (steps: Step[], print: (step: Step) => string) => `${steps.map(print).join("\n")}\n`;
export const spoils = (name: string, spoil) => [{ applies: (text: string) => text === name, spoil }];
export const logOf = (bytes: Uint8Array, hobby: Hobby, print: (step: Step) => string = plain) =>
  textOf(runHobby(bytes, hobby).steps, print);
export const stub = [0xc9];
export const titlesOf = async (log: string, program: Parameters<typeof compared>[1]) =>
  (await compared(log, program)).faults.map(({ title }) => title);

export const withNextPc = (step: Step) => `${plain({ ...step, before: step.after })} CYC=${step.after.cycles}`;
