import { extname, sep } from "node:path";
import type { Command } from "commander";
import { assemble } from "../../asm/assemble.ts";
import { formatDiagnostic } from "../../asm/diagnostics.ts";
import { writeIntelHex } from "../../base/intel-hex.ts";
import { includeReader, readSource } from "../asm/sources.ts";
import { writeOutput } from "../files.ts";
import { Exit, notice } from "../terminal.ts";

export default (command: Command): void => {
  command
    .description("Assemble 8080 source")
    .argument("<file>")
    .option("-o, --output <file>")
    .option("--listing <file>")
    .action(async (path, { output, listing }) => {
      const file = path.replaceAll(sep, "/");
      const assembly = assemble(readSource(path), { file, read: includeReader(path, [], []), listing: !!listing });
      for (const diagnostic of assembly.diagnostics) notice(formatDiagnostic(diagnostic));
      if (!assembly.ok) process.exitCode = Exit.badInput;
      else if (output)
        await writeOutput(output, extname(output) === ".hex" ? writeIntelHex(assembly.segments) : assembly.bytes);
      if (listing) await writeOutput(listing, assembly.listing);
    });
};
