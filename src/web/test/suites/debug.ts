import type { Moment } from "../../../suites/report.ts";
import { openInDebugger } from "../../debug/open.ts";

/** A vector has no program, so it gets a lone NOP, and its registers and memory as edits. */
export async function debugAt(file: File, { instruction, setUp }: Moment, note: string): Promise<void> {
  const bytes = new Uint8Array(setUp ? new ArrayBuffer(1) : await file.arrayBuffer());
  const prepare = setUp?.map((edit) => ({ ...edit, cycle: 0 }));
  openInDebugger({ name: file.name, bytes, instruction, prepare, note });
}
