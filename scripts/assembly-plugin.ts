import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";
import { type Assembly, assemble } from "../src/asm/assemble.ts";
import { formatDiagnostic } from "../src/asm/diagnostics.ts";
import { CATALOGUE, type Entry } from "../src/bundled/catalogue.ts";

const INDEX = "virtual:assembled";

/** Each is a chunk of its own, so that playing a game downloads nothing else. */
const PARTS: Record<string, (assembly: Assembly) => unknown> = {
  image: ({ origin, bytes, exports }) => ({ origin, base64: Buffer.from(bytes).toString("base64"), exports }),
  source: ({ symbols, lines, files }) => ({ symbols, lines, files }),
};

const inRoms = (path: string): string => fileURLToPath(new URL(`../roms/${path}`, import.meta.url));

/** The page, its workers and the shelf's pictures all ask for the same programs. */
const assembled = new Map<string, Assembly>();

/** Our own sources may not even have warnings. `onRead` hears of each file that the result depends on. */
export function assembleEntry({ entry, rom }: Entry, onRead?: (path: string) => void): Assembly {
  const read = (path: string): string | undefined =>
    existsSync(inRoms(path)) ? readFileSync(inRoms(path), "utf8") : undefined;
  const assembly = assembled.get(entry) ?? assemble(read(entry)!, { file: entry, read, rom });
  assembled.set(entry, assembly);
  for (const path of Object.keys(assembly.files)) onRead?.(inRoms(path));
  if (assembly.diagnostics.length > 0) throw new Error(assembly.diagnostics.map(formatDiagnostic).join("\n"));
  return assembly;
}

/** Builds the programs in `roms/` with our own assembler, as the modules that `src/bundled` imports. */
export function assemblyPlugin(): Plugin {
  return {
    name: "assembly",
    watchChange: () => assembled.clear(),
    resolveId: { filter: { id: /^virtual:assembled/ }, handler: (id) => `\0${id}` },
    load: {
      filter: { id: /^\0virtual:assembled/ },
      handler(id) {
        if (id === `\0${INDEX}`) return index();
        const [, name, part] = /\/(.+)-(\w+)$/.exec(id)!;
        const assembly = assembleEntry(CATALOGUE.find((entry) => entry.id === name)!, (path) =>
          this.addWatchFile(path),
        );
        return `export default JSON.parse(${JSON.stringify(JSON.stringify(PARTS[part!]!(assembly)))});`;
      },
    },
  };
}

function index(): string {
  const loaders = (id: string): string[] =>
    Object.keys(PARTS).map((part) => `${part}: () => import("${INDEX}/${id}-${part}")`);
  return `export default { ${CATALOGUE.map(({ id }) => `"${id}": { ${loaders(id)} }`)} };`;
}
