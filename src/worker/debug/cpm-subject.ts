import { CpmMachine, type CpmStatus } from "../../cpm/machine.ts";
import type { SystemName } from "../../cpm/systems.ts";
import { ConsoleText } from "../../cpm/text.ts";

export interface CpmProgram {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly system?: SystemName;
}

const KEPT_BYTES = 2 ** 24;
const SHOWN_BYTES = 8192;

/** A CP/M machine whose console goes back in time with it. */
export class CpmSubject {
  readonly machine: CpmMachine;
  /** Each byte has its own place, so printing it again in a re-run changes nothing. */
  private readonly printed = new Uint8Array(KEPT_BYTES);

  constructor({ bytes, system }: CpmProgram) {
    const print = (byte: number) => {
      this.printed[(this.machine.printed - 1) % KEPT_BYTES] = byte;
    };
    this.machine = new CpmMachine(bytes, { system, print });
  }

  get console(): { text: string; status: CpmStatus } {
    const { printed, status } = this.machine;
    const decoder = new ConsoleText();
    const characters: string[] = [];
    for (let index = Math.max(0, printed - SHOWN_BYTES); index < printed; index++) {
      const character = decoder.decode(this.printed[index % KEPT_BYTES]!);
      if (character === "\b") characters.pop();
      else if (character && character !== "\r") characters.push(character);
    }
    return { text: characters.join(""), status };
  }
}
