import { hex } from "../base/format.ts";
import { Diagnostics } from "./diagnostics.ts";
import type { Dialect } from "./dialects/dialects.ts";
import { wrapped } from "./dialects/numbers.ts";
import { DialectReading } from "./dialects/reading.ts";
import { directiveSign, isIntelControl, tasmSign } from "./dialects/signs.ts";
import { Conditions } from "./directives/conditions.ts";
import { applyDefines, type Define } from "./directives/defines.ts";
import type { Directive } from "./directives/directive.ts";
import { findDirective } from "./directives/index.ts";
import { joinedToBlock, withMissingValues } from "./directives/macro-arguments.ts";
import { callMacro, type Macro } from "./directives/macros.ts";
import { Ending } from "./ending.ts";
import { Evaluator } from "./evaluator.ts";
import { encode, foreignInstruction, isMnemonic } from "./instructions.ts";
import { Listing } from "./listing.ts";
import { Location } from "./location.ts";
import { Fatal, Mistake, quoted, type Span, WHOLE_LINE } from "./mistake.ts";
import { type AddressRange, describeRanges, Output } from "./output.ts";
import { checkLength, Reader } from "./reader.ts";
import type { Line } from "./source.ts";
import type { SourceFiles } from "./source-files.ts";
import { Spelling } from "./spelling.ts";
import { joinedInComment, parseStatement, type Statement } from "./statement.ts";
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

/** The dialect that a pass takes the source to be in. */
export interface Assumption {
  readonly dialect: Dialect;
  readonly isStated: boolean;
}

/** One reading of the source from start to end. Directives work on its public parts. */
export class Pass {
  readonly reader = new Reader();
  readonly conditions = new Conditions();
  readonly diagnostics = new Diagnostics();
  readonly macros = new Map<string, Macro>();
  readonly defines = new Map<string, Define>();
  readonly registerAliases = new Map<string, string>();
  readonly exports = new Map<string, number>();
  /** Work to do once every label is known. */
  readonly deferred: (() => void)[] = [];
  /** Checks that need the whole source, in the order of their lines. */
  readonly closing: (() => void)[] = [];
  readonly files: SourceFiles;
  readonly location: Location;
  readonly output: Output;
  readonly listing: Listing | undefined;
  readonly symbols: SymbolTable;
  readonly reading: DialectReading;
  readonly spelling: Spelling;
  readonly ending: Ending;
  readonly values: Evaluator;
  line: Line = { file: "", number: 0, text: "" };
  /** From END. */
  start: number | undefined;
  generatedNames = 0;
  /** Of M80's two passes, as IF2 asks. */
  isSecond = false;
  /** In such a source, a misspelt instruction looks like a label. */
  private hasUnindentedCode = false;

  constructor(files: SourceFiles, options: PassOptions & Assumption, previous: Pass | undefined) {
    this.files = files;
    this.location = new Location(options.origin ?? 0);
    this.output = new Output(options.rom);
    this.listing = options.listing ? new Listing() : undefined;
    this.symbols = new SymbolTable(previous?.symbols);
    this.reading = new DialectReading(options.dialect, options.isStated, () => ({
      line: this.line,
      position: this.output.lines.length,
    }));
    this.spelling = new Spelling(previous?.spelling);
    this.ending = new Ending(previous?.ending);
    this.values = new Evaluator(this, !previous);
    for (const [text, value] of Object.entries(options.defines ?? {})) {
      this.attempt(() => this.symbols.define({ text, at: 0 }, value, "constant", { file: "defines", number: 1, text }));
    }
  }

  /** Makes this M80's second pass, which keeps the names that the first defined. */
  inherit(first: Pass): void {
    this.isSecond = true;
    this.symbols.inherit(first.symbols);
    this.reading.inherit(first.reading);
    for (const [name, macro] of first.macros) this.macros.set(name, macro);
    for (const [name, register] of first.registerAliases) this.registerAliases.set(name, register);
  }

  /** Returns false if it had to give up. */
  run(entry: readonly Line[]): boolean {
    try {
      this.reader.include(entry, WHOLE_LINE, 0);
      for (let line = this.reader.next(); line; line = this.reader.next()) {
        this.assembleLine(line);
        if (this.diagnostics.isHopeless) return false;
      }
      this.conditions.finish(this);
      // Backwards, so that a chain of forward references resolves in one pass.
      for (const work of this.deferred.reverse()) work();
      for (const check of this.closing) check();
      return true;
    } catch (error) {
      if (!(error instanceof Fatal)) throw error;
      this.report(error);
      return false;
    }
  }

  /** The next line of a block, such as a macro's body. */
  blockLine(): Line | undefined {
    const line = this.reader.nextInFrame();
    if (line) this.listing?.add(line);
    return line;
  }

  report(mistake: Mistake, line = this.line): void {
    this.diagnostics.add("error", line, mistake);
  }

  warn(span: Span, message: string, remedy: string): void {
    this.diagnostics.add("warning", this.line, { span, message, remedy });
  }

  defineLabel(label: Span): void {
    this.listing?.note({ address: this.location.here });
    this.location.check(label);
    this.symbols.define(label, wrapped(this.reading, this.location.here), "label", this.line);
  }

  emit(bytes: readonly number[], cause: Span, code = false): void {
    const { address, here } = this.location;
    if (bytes.length === 0) return;
    this.location.check(cause);
    this.location.address += bytes.length;
    this.output.attribute(this.line, here, address, bytes.length, code);
    this.listing?.addBytes(here, bytes);
    const trouble = this.output.write(address, bytes);
    if (trouble === "overwrite") {
      this.warn(
        cause,
        `This overwrites earlier bytes, from 0x${hex(address, 4)}.`,
        "Unless it is a patch, check the ORG above.",
      );
    } else if (trouble === "overflow") {
      const reach = `this line reaches 0x${hex(address + bytes.length - 1, 4)}`;
      const message = `The program overflows ${describeRanges(this.output.rom)}: ${reach}.`;
      throw new Mistake(cause, message, "Make the program smaller, or check its ORG.");
    }
  }

  private readonly isOperation = (key: string): boolean =>
    isMnemonic(key) || this.macros.has(key) || findDirective(key) !== undefined;

  /** Reports a mistake and goes on, so that one run shows them all. */
  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Mistake) || error instanceof Fatal) throw error;
      this.report(error);
    }
  }

  private assembleLine(line: Line): void {
    this.line = line;
    this.listing?.startStatement(line);
    checkLength(line.text.length);
    if (line.text.includes("\0") && this.reader.isInFile) {
      throw new Fatal(
        WHOLE_LINE,
        "This is a binary file, or UTF-16 with no byte-order mark.",
        "Give source saved as ASCII or UTF-8.",
      );
    }
    if (line.number === 1 && line.text.startsWith("#!")) {
      this.reading.see("modern");
      return;
    }
    if (isIntelControl(line.text)) {
      this.reading.see("intel");
      return;
    }
    if (this.defines.size > 0) {
      this.line = { ...line, text: applyDefines(line.text, this.defines) };
      if (this.line.text !== line.text) this.reader.spend(this.line.text.length);
    }
    for (let start: number | undefined = 0; start !== undefined; ) {
      const statement = parseStatement(this.line.text, start, this.isOperation);
      this.values.here = this.location.here;
      const { depth } = this.reader;
      this.attempt(() => this.assembleStatement(statement));
      start = this.reader.depth > depth ? this.afterBlock(statement) : (statement.next ?? this.afterComment(statement));
    }
  }

  /** The rest of the line would come before the lines that the statement brings in. A `!` may be part of an argument. */
  private afterBlock({ key, next }: Statement): undefined {
    const { text } = this.line;
    if (next === undefined || /^\s*(?:;|$)/.test(text.slice(next))) return;
    if (text[next - 1] === "!" && (this.macros.has(key) || key.includes("IRP"))) return;
    this.report(joinedToBlock({ text: text[next - 1]!, at: next - 1 }));
  }

  /** To Digital Research's assemblers, `!` starts a new statement even in a comment. */
  private afterComment(statement: Statement): number | undefined {
    const next = joinedInComment(this.line.text, statement, this.isOperation);
    return next !== undefined && this.reading.ask("bangEndsComment") ? next : undefined;
  }

  private noteSigns(
    { label, operation, key, operands, next }: Statement,
    isBare: boolean,
    directive: Directive | undefined,
  ): void {
    const { reading, line } = this;
    if (directive) reading.see(tasmSign(key));
    if (reading.signs.has("modern")) return;
    if (directive) reading.see(directiveSign(key));
    if (operation.text !== key && (directive || isMnemonic(key))) reading.see("lower case");
    if (label && /[_.]/.test(label.text)) reading.see("not dri");
    // M80 wants a colon after a label, and none after any other name.
    if (label && isBare !== (directive?.takesLabel === true && key !== "ORG")) reading.see("not m80");
    if (directive?.takesText || this.macros.has(key)) return;
    if (next !== undefined) reading.see(line.text[next - 1] === "!" ? "dri" : "modern");
    if (key) reading.seeOperands(operands.text);
  }

  private assembleStatement(statement: Statement): void {
    const { label, operation, key, operands } = statement;
    const macro = this.macros.get(key);
    const directive = macro ? undefined : findDirective(key);
    if (!this.conditions.active) {
      directive?.whenSkipped?.(this, statement);
      return;
    }

    const isBare = label !== undefined && !/^\s*:/.test(this.line.text.slice(label.at + label.text.length));
    this.noteSigns(statement, isBare, directive);
    const foreign = isBare && !this.isOperation(key) && foreignInstruction(label);
    if (foreign) throw foreign;
    if (isBare && !key && !operands.text && this.hasUnindentedCode) {
      this.warn(label, `${quoted(label.text)} is taken for a label.`, "Add a colon, or correct the instruction.");
    }
    this.hasUnindentedCode ||= operation.at === 0 && isMnemonic(key) && !this.line.caller;
    if (label && !directive?.takesLabel) this.attempt(() => this.defineLabel(label));

    if (macro) callMacro(this, macro, statement);
    else if (directive) directive.run(this, withMissingValues(this, statement));
    else if (isMnemonic(key)) this.emit(encode(this, statement), operation, true);
    else if (key === "R" && this.line.isExpanded && this.reading.ask("missingIsZero")) this.reading.meet("loneR");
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
