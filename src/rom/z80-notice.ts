import { hex } from "../base/format.ts";

/** For an unknown program that has just run an undocumented opcode. To a Z80 these are common instructions. */
export function z80Notice(address: number, opcode: number): string {
  return `This looks like Z80 code: it ran ${hex(opcode, 2)}H at ${hex(address, 4)}H, which the 8080 does not document. It may not work on this board.`;
}
