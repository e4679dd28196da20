/** What the user asks to have left out of a comparison. */
import { Problem } from "../../base/problem.ts";
import { OPCODES, type Opcode, opcodeName } from "../../cpu/opcodes.ts";
import { partsOf } from "./fields.ts";
import { WITH_OPERANDS } from "./scan.ts";

const FIELDS = "a b c d e h l bc de hl sp flags s z ac p cy cycles opcode".split(" ");
const DEVICES = ["shifter", "interrupts"] as const;
export type LoggedDevice = (typeof DEVICES)[number];

const NAMES = new RegExp(String.raw`\b(?:mov +\w *, *\w|(?:${WITH_OPERANDS}) +(?:\w|sp|psw))\b|[^\s,]+`, "gi");
const REMEDY = `Name fields (${FIELDS.join(", ")}), devices (${DEVICES.join(", ")}) or instructions, such as DAA, "INR M" or 0x27.`;

/** Each of `lists` is names with commas or spaces between. An instruction takes the operands that follow it. */
export function readIgnored(lists: readonly string[]) {
  const ignored = { parts: 0, opcodes: new Uint8Array(256), devices: [] as LoggedDevice[] };
  for (const name of lists.join(",").toLowerCase().match(NAMES) ?? []) {
    const spelled = name.replace(/[\s,]+/g, (gap) => gap.trim() || " ").toUpperCase();
    const number = Number(name.replace(/^([\da-f]+)h$/, "0x$1").match(/^0x.*/)?.[0]);
    const spellings = (it: Opcode) => [it.mnemonic, it.operation.toUpperCase(), opcodeName(it.code)];
    const opcodes = OPCODES.filter((opcode) => opcode.code === number || spellings(opcode).includes(spelled));
    if (FIELDS.includes(name)) ignored.parts |= partsOf(name.replace("flags", "f").replace("opcode", "op"));
    else if (DEVICES.includes(name as LoggedDevice)) ignored.devices.push(name as LoggedDevice);
    else if (opcodes.length === 0) throw new Problem("unknown-ignore", `There is no "${name}" to ignore.`, REMEDY);
    for (const opcode of opcodes) ignored.opcodes[opcode.code] = 1;
  }
  return ignored;
}
export type Ignored = ReturnType<typeof readIgnored>;
