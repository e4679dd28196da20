/** Fields that show hexadecimal take it bare. Anything else is an expression. */
import { Problem } from "../../base/problem.ts";
import { within } from "../../debug/breakpoints.ts";
import { names } from "./notes.ts";
import { remote } from "./state.ts";

/** Does what a field asks for. A `Problem` is shown at the field until it is edited, and gives undefined. */
export async function checked<Result>(input: HTMLInputElement, work: (text: string) => Result) {
  try {
    return await work(input.value);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    input.setCustomValidity(`${error.message} ${error.remedy}`);
    input.addEventListener("input", () => input.setCustomValidity(""), { once: true });
    input.reportValidity();
    return undefined;
  }
}

export async function typedValue(text: string): Promise<number> {
  return /^[\da-f]+$/i.test(text.trim()) ? Number.parseInt(text, 16) : remote.evaluate(text);
}

/** Here `de` is the register pair, and `face` a symbol if there is one. */
export async function typedAddress(text: string): Promise<number> {
  const isName = /^(bc|de)$/i.test(text.trim()) || names.peek().find(text.trim()) !== undefined;
  return within(await (isName ? remote.evaluate(text) : typedValue(text)), 0, 0xffff, "An address");
}
