/** Fields that show hexadecimal take it bare. Anything else is an expression. */
import { within } from "../../debug/breakpoints.ts";
import { names } from "./notes.ts";
import { remote } from "./state.ts";

export async function typedValue(text: string): Promise<number> {
  return /^[\da-f]+$/i.test(text.trim()) ? Number.parseInt(text, 16) : remote.evaluate(text);
}

/** Here `de` is the register pair, and `face` a symbol if there is one. */
export async function typedAddress(text: string): Promise<number> {
  const isName = /^(bc|de)$/i.test(text.trim()) || names.peek().find(text.trim()) !== undefined;
  return within(await (isName ? remote.evaluate(text) : typedValue(text)), 0, 0xffff, "An address");
}
