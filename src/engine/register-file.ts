import type { Registers } from "../cpu/registers.ts";
import { packFlags, unpackFlags } from "./flags.ts";
import { FIELD } from "./layout.ts";

const { a: A, bc: BC, de: DE, hl: HL, sp: SP, pc: PC, inte: INTE, halted: HALTED } = FIELD;
const { carry: CARRY, carries: CARRIES, result: RESULT } = FIELD;

/** The registers under Intel's names, over the fields in which the engines keep them. Values wrap to fit. */
export class RegisterFile implements Registers {
  protected readonly fields: Int32Array;

  constructor(fields: Int32Array) {
    this.fields = fields;
  }

  get a(): number {
    return this.fields[A]!;
  }
  set a(value: number) {
    this.fields[A] = value & 0xff;
  }

  /** The flag byte, as PUSH PSW stores it. */
  get f(): number {
    const { fields } = this;
    return packFlags({ carry: fields[CARRY]!, carries: fields[CARRIES]!, result: fields[RESULT]! });
  }
  set f(value: number) {
    const { fields } = this;
    ({ carry: fields[CARRY], carries: fields[CARRIES], result: fields[RESULT] } = unpackFlags(value & 0xff));
  }

  get bc(): number {
    return this.fields[BC]!;
  }
  set bc(value: number) {
    this.fields[BC] = value & 0xffff;
  }
  get b(): number {
    return this.bc >> 8;
  }
  set b(value: number) {
    this.bc = (value << 8) | this.c;
  }
  get c(): number {
    return this.bc & 0xff;
  }
  set c(value: number) {
    this.bc = (this.b << 8) | (value & 0xff);
  }

  get de(): number {
    return this.fields[DE]!;
  }
  set de(value: number) {
    this.fields[DE] = value & 0xffff;
  }
  get d(): number {
    return this.de >> 8;
  }
  set d(value: number) {
    this.de = (value << 8) | this.e;
  }
  get e(): number {
    return this.de & 0xff;
  }
  set e(value: number) {
    this.de = (this.d << 8) | (value & 0xff);
  }

  get hl(): number {
    return this.fields[HL]!;
  }
  set hl(value: number) {
    this.fields[HL] = value & 0xffff;
  }
  get h(): number {
    return this.hl >> 8;
  }
  set h(value: number) {
    this.hl = (value << 8) | this.l;
  }
  get l(): number {
    return this.hl & 0xff;
  }
  set l(value: number) {
    this.hl = (this.h << 8) | (value & 0xff);
  }

  get sp(): number {
    return this.fields[SP]!;
  }
  set sp(value: number) {
    this.fields[SP] = value & 0xffff;
  }

  get pc(): number {
    return this.fields[PC]!;
  }
  set pc(value: number) {
    this.fields[PC] = value & 0xffff;
  }

  /** The interrupt enable flip-flop. */
  get inte(): boolean {
    return this.fields[INTE] !== 0;
  }
  set inte(value: boolean) {
    this.fields[INTE] = Number(value);
  }

  get halted(): boolean {
    return this.fields[HALTED] !== 0;
  }
  set halted(value: boolean) {
    this.fields[HALTED] = Number(value);
  }
}
