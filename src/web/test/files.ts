import { tooLarge } from "../../base/too-large.ts";

export async function readFile(file: File, what: string, mostBytes: number): Promise<Uint8Array> {
  if (file.size > mostBytes) throw tooLarge(file.name, what, mostBytes);
  return new Uint8Array(await file.arrayBuffer());
}
