import { sep } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { type Assembly, assemble } from "../../asm/assemble.ts";
import { formatDiagnostic, summarize } from "../../asm/diagnostics.ts";
import { DIALECTS, type Dialect } from "../../asm/dialects/dialects.ts";
import { formatSymbols } from "../../asm/listing.ts";
import { isName } from "../../asm/tokens.ts";
import { counted, hex } from "../../base/format.ts";
import { Problem } from "../../base/problem.ts";
import { PROGRAM_START } from "../../cpm/systems.ts";
import { checkProgramName, extensionOf, OUTPUT_HELP, writeProgram } from "../asm/output.ts";
import { includeReader, readSource } from "../asm/sources.ts";
import { checkOutputs, statOf, writeOutput } from "../files.ts";
import { collected, examples, jsonOption, wholeNumber } from "../options.ts";
import { announce, clearProgress, Exit, notice, printJson } from "../terminal.ts";

interface Options {
  output?: string;
  listing?: string;
  symbols?: string;
  include?: string[];
  define?: Record<string, number>;
  origin?: number;
  dialect?: Dialect;
  json?: boolean;
}

function addDefine(text: string, defines: Record<string, number> = {}): Record<string, number> {
  const [name = "", value = "0xFFFF"] = text.split(/=(.*)/);
  if (!isName(name)) throw new InvalidArgumentError("Give NAME or NAME=NUMBER.");
  if (Object.keys(defines).some((other) => other.toUpperCase() === name.toUpperCase()))
    throw new InvalidArgumentError("That name has been defined already.");
  return { ...defines, [name]: wholeNumber(-0x8000, 0xffff)(value) };
}

export default (command: Command): void => {
  command
    .description("assemble Intel 8080 source")
    .argument("<file>", "the source")
    .option("-o, --output <file>", `${OUTPUT_HELP}; without it, only check the source`)
    .option("-l, --listing <file>", "also write a listing")
    .option("-s, --symbols <file>", "also write the symbols; .json adds the address of each source line")
    .option("-I, --include <folder>", "also look here for includes", collected)
    .option("-D, --define <name[=number]>", "define a constant; true if it has no number", addDefine)
    .option(
      "--origin <address>",
      "where code goes before any ORG (default: 0x100 for .com, else 0)",
      wholeNumber(0, 0xffff),
    )
    .addOption(
      new Option("--dialect <name>", "whose assembler the source is for, where they differ").choices(
        Object.keys(DIALECTS),
      ),
    )
    .addOption(jsonOption())
    .addHelpText(
      "after",
      examples("asm hello.asm -o hello.com", "asm game.asm -o invaders.zip -l game.lst -s game.json"),
    )
    .action(run);
};

async function run(path: string, options: Options): Promise<void> {
  const { output, listing, symbols } = options;
  const extension = extensionOf(output ?? "");
  if (output) checkProgramName(output);
  const inputs = [path];
  const source = readSource(path);
  announce(`Assembling ${path}`);
  const assembly = assemble(source, {
    file: path.replaceAll(sep, "/"),
    read: includeReader(path, options.include ?? [], inputs),
    origin: options.origin ?? (extension === ".com" ? PROGRAM_START : 0),
    rom: extension === ".zip" ? (await import("../../bundled/mame-set.ts")).MAME_SOCKETS : undefined,
    defines: options.define,
    dialect: options.dialect,
    listing: listing !== undefined,
  });
  clearProgress();

  const { ok, diagnostics, origin, bytes } = assembly;
  for (const remark of unusedOptions(assembly, options)) notice(remark);
  if (!options.json && diagnostics.length > 0)
    notice([...diagnostics.map(formatDiagnostic), summarize(diagnostics)].join("\n"));
  if (ok && bytes.length === 0) {
    const message = `${path} has no instructions or data.`;
    if (output) throw new Problem("no-bytes", message, "Check that it is the program's main file.");
    // A file of definitions is worth checking, and has symbols.
    notice(`warning: ${message}`);
  }
  if (ok && extension === ".com" && origin !== PROGRAM_START) {
    notice(`warning: CP/M loads a program at 0x0100, but this one starts at 0x${hex(origin, 4)}. Check its ORG.`);
  }
  if (ok) {
    const table = Buffer.from(formatSymbols(assembly.symbols));
    await checkOutputs(inputs, { program: output, listing, symbols }, { program: bytes, symbols: table });
    await writeAll(assembly, options);
  } else process.exitCode = Exit.badInput;

  if (options.json) printJson({ ok, origin, size: bytes.length, diagnostics });
  else if (ok) notice(`${output ?? path}: ${counted(bytes.length, "byte")} from 0x${hex(origin, 4)}.`);
}

function* unusedOptions({ ok, files, lines }: Assembly, { include = [], define = {}, origin }: Options) {
  for (const folder of include) if (!statOf(folder)?.isDirectory()) yield `-I ${folder} is not used: it is no folder.`;
  if (!ok) return;
  for (const name of Object.keys(define)) {
    if (!Object.values(files).some((text) => text.toUpperCase().includes(name.toUpperCase())))
      yield `-D ${name} is not used: the source does not have that name.`;
  }
  const first = lines[0]?.address;
  if (origin !== undefined && first !== undefined && first !== origin)
    yield `The first byte is at 0x${hex(first, 4)}, not at --origin, which holds only until the first ORG.`;
}

async function writeAll(assembly: Assembly, { output, listing, symbols: symbolsPath }: Options): Promise<void> {
  const { symbols, lines, files } = assembly;
  if (listing) await writeOutput(listing, assembly.listing);
  if (symbolsPath) {
    const asJson = extensionOf(symbolsPath) === ".json";
    await writeOutput(
      symbolsPath,
      asJson ? `${JSON.stringify({ version: 1, symbols, lines, files })}\n` : formatSymbols(symbols),
    );
  }
  // Last, so that a run that fails leaves the old program.
  if (output) await writeProgram(output, assembly);
}
