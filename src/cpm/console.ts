import type { Cpu } from "../engine/cpu.ts";
import { Latch } from "./systems.ts";

export const Key = {
  interrupt: 3,
  backspace: 8,
  tab: 9,
  lineFeed: 10,
  enter: 13,
  kill: 21,
  cancel: 24,
  rubout: 127,
} as const;

/** The ways to wait for the keyboard. Snapshots hold these numbers. */
export const Read = { none: 0, bios: 1, silent: 2, echoed: 3, line: 4 } as const;
type ReadKind = (typeof Read)[keyof typeof Read];

/** The keyboard and the printer. A read that finds no key stays open, and the keys that come later complete it. */
export class Console {
  printed = 0;
  private keys: number[] = [];
  private read: ReadKind = Read.none;
  private readonly cpu: Cpu;
  private readonly hear: (byte: number) => void;
  private readonly exit: () => void;

  constructor(cpu: Cpu, hear: (byte: number) => void, exit: () => void) {
    this.cpu = cpu;
    this.hear = hear;
    this.exit = exit;
  }

  get waiting(): boolean {
    return this.read !== Read.none;
  }

  get state() {
    return { printed: this.printed, keys: [...this.keys], read: this.read, polls: this.cpu.latches[Latch.polls]! };
  }
  set state({ printed, keys, read, polls }) {
    this.printed = printed;
    this.keys = [...keys];
    this.read = read;
    this.cpu.latches[Latch.polls] = polls;
    this.serve();
  }

  print(byte: number): void {
    this.printed++;
    this.hear(byte);
  }

  /** Prints the text at DE, up to a dollar sign. Without one, it stops after once round the memory. */
  printString(): void {
    const { cpu } = this;
    for (let count = 0; count < 0x10000 && cpu.peek(cpu.de + count) !== 0x24; count++)
      this.print(cpu.peek(cpu.de + count));
  }

  /** 0xFF if a key is ready, or else 0. */
  poll(): number {
    this.cpu.latches[Latch.polls]!++;
    return this.cpu.latches[Latch.status]!;
  }

  type(key: number): void {
    this.keys.push(key & 0xff);
    this.serve();
  }

  startRead(kind: ReadKind): void {
    this.read = kind;
    if (kind === Read.line) this.setLineLength(0);
    this.serve();
    if (this.waiting) this.cpu.stop();
  }

  /** The BDOS gives each result twice: in HL, and in B and A. */
  answer(value: number): void {
    const { cpu } = this;
    cpu.hl = value;
    cpu.a = cpu.l;
    cpu.b = cpu.h;
  }

  private serve(): void {
    while (this.waiting && this.keys.length > 0) {
      const key = this.keys.shift()!;
      if (this.read === Read.line) this.edit(key);
      else this.deliver(key);
    }
    this.cpu.latches[Latch.status] = this.keys.length > 0 ? 0xff : 0;
  }

  private deliver(key: number): void {
    if (this.read === Read.bios) this.cpu.a = key;
    else this.answer(key);
    const visible =
      key >= 0x20 || key === Key.enter || key === Key.lineFeed || key === Key.tab || key === Key.backspace;
    if (this.read === Read.echoed && visible) this.print(key);
    this.read = Read.none;
  }

  /** The buffer at DE holds its capacity, its length and then the text. */
  private edit(key: number): void {
    const { cpu } = this;
    const length = cpu.peek(cpu.de + 1);
    if (key === Key.enter || key === Key.lineFeed) {
      this.endLine();
    } else if (key === Key.interrupt && length === 0) {
      this.endLine();
      this.exit();
    } else if (key === Key.backspace || key === Key.rubout) {
      this.erase(Math.min(length, 1));
    } else if (key === Key.kill || key === Key.cancel) {
      this.erase(length);
    } else {
      cpu.write((cpu.de + 2 + length) & 0xffff, [key]);
      this.setLineLength(length + 1);
      this.print(key);
      if (length + 1 >= cpu.peek(cpu.de)) this.endLine();
    }
  }

  private erase(count: number): void {
    this.setLineLength(this.cpu.peek(this.cpu.de + 1) - count);
    for (let erased = 0; erased < count; erased++) {
      for (const byte of [Key.backspace, 0x20, Key.backspace]) this.print(byte);
    }
  }

  private setLineLength(length: number): void {
    this.cpu.write((this.cpu.de + 1) & 0xffff, [length]);
  }

  private endLine(): void {
    this.print(Key.enter);
    this.read = Read.none;
  }
}
