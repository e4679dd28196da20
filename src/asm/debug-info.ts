/** What a debugger can know of a program beyond its bytes. */

export interface ProgramSymbol {
  readonly name: string;
  readonly value: number;
  /** A label names a place. A constant may be any number. */
  readonly kind: "label" | "constant";
}

/** The bytes that one line made. Those of a macro belong to the line that called it. */
export interface SourceLine {
  readonly address: number;
  readonly size: number;
  readonly file: string;
  /** From 1. */
  readonly line: number;
  /** Whether they start with an instruction, rather than data. */
  readonly code: boolean;
}

export interface DebugInfo {
  readonly symbols: readonly ProgramSymbol[];
  readonly lines: readonly SourceLine[];
  /** The text of each source file, by its path. */
  readonly files: Readonly<Record<string, string>>;
}
