import "./gutter.css";

/** The margin beside a line, in the source and in the disassembly alike. */
export const gutterClasses = (hasBreakpoint = false, hasRun = false): string =>
  `code-gutter${hasBreakpoint ? " code-breakpoint" : ""}${hasRun ? " code-ran" : ""}`;
