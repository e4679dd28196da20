import { hex } from "../base/format.ts";
import type { SourceLine } from "./debug-info.ts";
import { type Diagnostic, diagnose } from "./diagnostics.ts";
import { Conditions } from "./directives/conditions.ts";
import { findDirective } from "./directives/index.ts";
import { callMacro, type Macro } from "./directives/macros.ts";
import { Evaluator } from "./evaluator.ts";
import { encode, foreignInstruction, isMnemonic } from "./instructions.ts";
import { Location } from "./location.ts";
import { Mistake, quoted, type Span } from "./mistake.ts";
import { type AddressRange, describeRanges, MEMORY_SIZE, Output } from "./output.ts";
import { Fatal, Reader } from "./reader.ts";
import type { Line } from "./source.ts";
import type { SourceFiles } from "./source-files.ts";
import { parseStatement, type Statement } from "./statement.ts";
import { SymbolTable } from "./symbol-table.ts";

export interface PassOptions {
  /** Where code goes until the first ORG; 0 unless given. */
  readonly origin?: number;
  /** Where bytes may go. Any others are an overflow. */
  readonly rom?: readonly AddressRange[];
  /** Constants, as if the source began with an EQU for each. */
  readonly defines?: Readonly<Record<string, number>>;
  /** Whether to make a listing. */
  readonly listing?: boolean;
}

/** What a line came to, for the listing. */
export interface Row {
  readonly line: Line;
  address?: number;
  /** Of an EQU or SET. */
  value?: number;
  bytes: number[];
}

const MOST_ERRORS = 1000;
const LONGEST_LINE = 1_000_000;

/** One reading of the source from start to end. Directives work on its public parts. */
export class Pass {
  readonly reader = new Reader();
  readonly conditions = new Conditions();
  readonly output = new Output();
  readonly macros = new Map<string, Macro>();
  readonly registerAliases = new Map<string, string>();
  readonly exports: Record<string, number> = {};
  readonly diagnostics: Diagnostic[] = [];
  readonly lines: SourceLine[] = [];
  readonly rows: Row[] = [];
  /** Work to do once every label is known. */
  readonly deferred: (() => void)[] = [];
  readonly filesRead = new Set<string>();
  readonly files: SourceFiles;
  readonly location: Location;
  readonly symbols: SymbolTable;
  readonly values: Evaluator;
  line: Line = { file: "", number: 0, text: "" };
  /** From END. */
  start: number | undefined;
  generatedNames = 0;

  private readonly options: PassOptions;
  private readonly reported = new Set<string>();
  /** Where the last bytes ended, if they overwrote others or overflowed. One message covers a whole stretch. */
  private troubleEnd = { overwrite: -1, overflow: -1 };

  constructor(files: SourceFiles, options: PassOptions, previous: Pass | undefined) {
    this.files = files;
    this.options = options;
    this.location = new Location(options.origin ?? 0);
    this.symbols = new SymbolTable(previous?.symbols);
    this.values = new Evaluator(this.symbols, (mistake) => this.report(mistake));
  }

  run(entry: readonly Line[]): void {
    for (const [text, value] of Object.entries(this.options.defines ?? {})) {
      this.symbols.define({ text, at: 0 }, value, "constant", { file: "the defines", number: 1, text });
    }
    try {
      this.enterFile(entry, { text: "", at: 0 });
      for (let line = this.reader.next(); line; line = this.reader.next()) this.assembleLine(line);
      this.conditions.finish(this);
    } catch (error) {
      if (!(error instanceof Fatal)) throw error;
      // Symbols further down were never reached, so the other messages would mislead.
      this.diagnostics.splice(0, Number.POSITIVE_INFINITY, diagnose("error", this.line, error));
      this.abandoned = true;
    }
    // Backwards, so that a chain of forward references resolves in one pass.
    for (const work of this.deferred.reverse()) work();
  }

  abandoned = false;

  enterFile(lines: readonly Line[], cause: Span): void {
    const file = lines[0]?.file ?? "";
    const counted = this.filesRead.has(file);
    this.filesRead.add(file);
    this.reader.enter({ lines: lines.values(), kind: "file", counted, conditions: this.conditions.depth }, cause);
  }

  readonly isOperation = (key: string): boolean =>
    isMnemonic(key) || this.macros.has(key) || findDirective(key) !== undefined;

  /** The next line of a block, such as a macro's body. */
  blockLine(): Line | undefined {
    const line = this.reader.nextInFrame();
    if (line) this.list(line);
    return line;
  }

  report(mistake: Mistake, line = this.line, severity: Diagnostic["severity"] = "error"): void {
    if (this.diagnostics.length >= MOST_ERRORS && severity === "warning") return;
    if (this.diagnostics.length > MOST_ERRORS) return;
    const diagnostic = diagnose(severity, line, mistake);
    const place = `${diagnostic.file}:${diagnostic.line}:${diagnostic.column}:${severity}`;
    if (!this.reported.has(place)) this.diagnostics.push(diagnostic);
    this.reported.add(place);
  }

  warn(span: Span, message: string, remedy: string): void {
    this.report(new Mistake(span, message, remedy), this.line, "warning");
  }

  defineLabel(label: Span): void {
    this.note({ address: this.location.here });
    this.location.check(label);
    this.symbols.define(label, this.location.here, "label", this.line);
  }

  /** Adds to the listing's row for this line. */
  note(facts: Partial<Row>): void {
    const row = this.rows.at(-1);
    if (row?.bytes.length === 0) Object.assign(row, facts);
  }

  emit(bytes: readonly number[], cause: Span, code = false): void {
    const { address, here } = this.location;
    if (bytes.length === 0) return;
    this.location.check(cause);
    this.location.address += bytes.length;
    const end = address + bytes.length;
    const { rom = [[0, MEMORY_SIZE - 1]] } = this.options;
    if (
      !rom.some(([first, last]) => address >= first && end - 1 <= last) &&
      this.startsTrouble("overflow", address, end)
    ) {
      const message = `The program does not fit in ${describeRanges(rom)}: this line reaches 0x${hex(end - 1, 4)}.`;
      this.report(new Mistake(cause, message, "Make the program smaller, or check its ORG."));
    }
    if (end > MEMORY_SIZE) return;
    if (this.output.write(address, bytes) && this.startsTrouble("overwrite", address, end)) {
      this.warn(
        cause,
        `This overwrites earlier bytes, from 0x${hex(address, 4)}.`,
        "Unless it is a patch, check the ORG above.",
      );
    }
    this.note({ address: here });
    const row = this.rows.at(-1);
    if (row) row.bytes = row.bytes.concat(bytes);
    this.mapLine(here, bytes.length, code);
  }

  private startsTrouble(kind: keyof Pass["troubleEnd"], address: number, end: number): boolean {
    const starts = this.troubleEnd[kind] !== address;
    this.troubleEnd[kind] = end;
    return starts;
  }

  private mapLine(address: number, size: number, code: boolean): void {
    const { file, number: line } = this.line.caller ?? this.line;
    const last = this.lines.at(-1);
    if (last?.line === line && last.file === file && last.address + last.size === address) {
      this.lines[this.lines.length - 1] = { ...last, size: last.size + size };
    } else this.lines.push({ address, size, file, line, code });
  }

  private list(line: Line): void {
    if (this.options.listing) this.rows.push({ line, bytes: [] });
  }

  private assembleLine(line: Line): void {
    this.line = line;
    this.list(line);
    if (line.text.length > LONGEST_LINE) {
      throw new Fatal({ text: "", at: 0 }, "This line is longer than 1 MB.", "Check that it is assembly source.");
    }
    for (let start: number | undefined = 0; start !== undefined; ) {
      const statement = parseStatement(line.text, start, this.isOperation);
      this.values.here = this.location.here;
      try {
        this.assembleStatement(statement);
      } catch (error) {
        if (!(error instanceof Mistake) || error instanceof Fatal) throw error;
        this.report(error, line);
      }
      start = statement.next;
    }
  }

  private assembleStatement(statement: Statement): void {
    const { label, operation, key, operands } = statement;
    const macro = this.macros.get(key);
    const directive = macro || isMnemonic(key) ? undefined : findDirective(key);
    if (!this.conditions.active) {
      directive?.whenSkipped?.(this, statement);
      return;
    }

    const isBare = label && !/^\s*:/.test(this.line.text.slice(label.at + label.text.length));
    const foreign = isBare && !this.isOperation(key) && foreignInstruction(label);
    if (foreign) throw foreign;
    if (label && !directive?.takesLabel) {
      try {
        this.defineLabel(label);
      } catch (error) {
        if (!(error instanceof Mistake) || error instanceof Fatal) throw error;
        this.report(error);
      }
    }

    if (macro) callMacro(this, macro, statement);
    else if (directive) directive.run(this, statement);
    else if (isMnemonic(key)) this.emit(encode(statement, this.values, this.registerAliases), operation, true);
    else if (key || operands.text) {
      const span = key ? operation : operands;
      const remedy = isBare
        ? `${quoted(label.text)} was read as a label. Check the spelling of both.`
        : "Check its spelling. An indented label needs a colon, and a comment a semicolon.";
      throw (
        foreignInstruction(span) ??
        new Mistake(span, `${quoted(span.text)} is not an instruction, directive or macro.`, remedy)
      );
    }
  }
}
