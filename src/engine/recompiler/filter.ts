import { variable } from "../../cpu/value.ts";
import { FILTER_SIGNATURE } from "../interpreter/functions.ts";
import { IN_MEMORY } from "../interpreter/instruction.ts";
import { momentOf } from "../moment.ts";
import type { Filter } from "../probe.ts";
import { readField } from "../translation.ts";
import { Code } from "../wasm/code.ts";
import type { Wiring } from "../wiring.ts";

/** A probe's filter as a function of its own, for the interpreter to call. Regions have it inline. */
export function emitFilter(filter: Filter, wiring: Wiring): Uint8Array {
  const code = new Code(FILTER_SIGNATURE.parameters);
  code.return(filter(momentOf(IN_MEMORY, readField("pc", 0xffff), wiring), variable(0, 0xffff), variable(1, 0xff)));
  return code.finish();
}
