import { expect } from "vitest";
import { type AssembleOptions, assemble } from "../../src/asm/assemble.ts";
import { formatDiagnostic } from "../../src/asm/diagnostics.ts";

export const hexOf = (bytes: Uint8Array) =>
  Buffer.from(bytes)
    .toString("hex")
    .toUpperCase()
    .replace(/(..)(?=.)/g, "$1 ");

/** Sources in tests are written on one line, with ` | ` for a line break and an indent, or ` |` for a bare break. */
export const lines = (source: string) => source.replace(/ \|(?!\|)/g, "\n");

/** The bytes of a source that must assemble without a word, such as "3E 01". */
export function bytesOf(source: string, options?: AssembleOptions): string {
  const { diagnostics, bytes } = assemble(source, options);
  expect(diagnostics.map(formatDiagnostic)).toEqual([]);
  return hexOf(bytes);
}

/** Each diagnostic as "LINE:COLUMN message remedy". */
export const complaints = (source: string, options?: AssembleOptions) =>
  assemble(source, options).diagnostics.map(
    ({ line, column, message, remedy }) => `${line}:${column} ${message} ${remedy}`,
  );
