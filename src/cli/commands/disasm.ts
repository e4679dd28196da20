import type { Command } from "commander";
import { disassembleProgram } from "../../asm/disassembler.ts";
import { hex } from "../../base/format.ts";
import { readImage } from "../asm/image.ts";
import { sealed } from "../asm/seal.ts";
import { symbolsFor } from "../asm/symbols.ts";
import { checkOutputs, writeOutput } from "../files.ts";
import { examples, wholeNumber } from "../options.ts";
import { notice } from "../terminal.ts";

interface Options {
  origin?: number;
  entry?: number[];
  symbols?: string;
  output?: string;
}

const address = wholeNumber(0, 0xffff);

export default (command: Command): void => {
  command
    .description("print a program as source that assembles back to the same bytes")
    .argument("<file...>", "raw bytes, Intel HEX, source, or a ROM set and any patches")
    .option("--origin <address>", "the address of its first byte (default: 0x100 for .com, else 0)", address)
    .option("--entry <address>", "another place where code starts; may be repeated", (text, list: number[] = []) => [
      ...list,
      address(text),
    ])
    .option("-s, --symbols <file>", "take labels from a symbol file or listing")
    .option("-o, --output <file>", "write to a file")
    .addHelpText("after", examples("disasm TST8080.COM", "disasm invaders.zip --entry 0x028E -o invaders.asm"))
    .action(async (paths: string[], { origin: given, entry: entries, symbols: symbolsPath, output }: Options) => {
      const { image, inputs } = await readImage(paths);
      const origin = given ?? image.address;
      const stray = entries?.find((entry) => entry < origin || entry >= origin + image.bytes.length);
      if (stray !== undefined) {
        const range = `0x${hex(origin, 4)} to 0x${hex(origin + image.bytes.length - 1, 4)}`;
        notice(
          `--entry 0x${hex(stray, 4)} is not used: the program lies from ${range}. For hexadecimal, write 0x first.`,
        );
      }
      const symbols = symbolsPath ? symbolsFor({ ...image, address: origin }, symbolsPath) : [];
      const source = disassembleProgram(image.bytes, { origin, entries, symbols });
      await checkOutputs(inputs.concat(symbolsPath ?? []), { source: output }, { source: Buffer.from(source) });
      if (output) await writeOutput(output, sealed(source));
      else process.stdout.write(source);
    });
};
