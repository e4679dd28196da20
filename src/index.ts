export { Problem } from "./base/problem.ts";
export type { CpuState, Registers } from "./cpu/registers.ts";
export { Cpu, type CpuOptions, type Engine } from "./engine/cpu.ts";
export type { Probe } from "./engine/probe.ts";
export { Arcade } from "./arcade/arcade.ts";
