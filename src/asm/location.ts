import { Fatal, type Span } from "./mistake.ts";

export type Section = "ASEG" | "CSEG" | "DSEG";

export function relocatable(span: Span, why: string): Fatal {
  return new Fatal(
    span,
    `This is a relocatable module, which needs a linker: ${why}.`,
    "Make it a whole program: give it an ORG, and INCLUDE the modules that it uses.",
  );
}

/** Where the next byte goes. Each section has its own address, so variables can be declared beside their code. */
export class Location {
  address: number;
  /** Between PHASE and DEPHASE, how far from its place in the image the code will run. */
  displacement = 0;
  private section: Section = "ASEG";
  private placed = true;
  private readonly others = new Map<Section, number>();

  constructor(origin: number) {
    this.address = origin;
  }

  /** The address as the program sees it. */
  get here(): number {
    return this.address + this.displacement;
  }

  moveTo(address: number): void {
    this.address = address;
    this.placed = true;
  }

  switchTo(section: Section): void {
    if (this.placed) this.others.set(this.section, this.address);
    this.section = section;
    this.placed = this.others.has(section);
    this.address = this.others.get(section) ?? 0;
  }

  /** Call before using the address. */
  check(cause: Span): void {
    if (!this.placed) throw relocatable(cause, `its ${this.section} has no ORG`);
  }
}
