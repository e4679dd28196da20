import { disassemble } from "../../../cpu/disassembly.ts";
import { explain } from "../../../cpu/manual.ts";
import { OPCODES } from "../../../cpu/opcodes.ts";
import { names } from "../notes.ts";
import { syntax } from "../state.ts";

const TOOLTIPS = OPCODES.map(({ code }) => {
  const { summary, flags, cycles } = explain(code);
  return [summary, ...Object.values(flags), `${cycles}.`].join("\n");
});

/** Reads an instruction in the user's mnemonics and names. */
export function decode(bytes: ArrayLike<number>) {
  // A small number loaded into a pair is more likely a count than the label that shares its value.
  const least = OPCODES[bytes[0]!]!.immediate === "word" ? 0x100 : 0;
  const nameOf = (address: number) => (address < least ? undefined : names.value.nameOf(address));
  return disassemble((offset) => bytes[offset] ?? 0, 0, { syntax: syntax.value, nameOf });
}

export function Instruction({ bytes }: { bytes: ArrayLike<number> }) {
  const { opcode, mnemonic, operands } = decode(bytes);
  return (
    <span class="debug-instruction" title={TOOLTIPS[opcode.code]}>
      <b data-undocumented={!opcode.documented}>{mnemonic}</b> {operands}
    </span>
  );
}
