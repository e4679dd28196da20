import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";
import { assemble } from "../src/asm/assemble.ts";
import { formatDiagnostic } from "../src/asm/diagnostics.ts";
import { CATALOGUE } from "../src/bundled/catalogue.ts";

const INDEX = "virtual:assembled";
const PARTS = ["image", "source"];

const inRoms = (path: string): string => fileURLToPath(new URL(`../roms/${path}`, import.meta.url));

/** Builds the programs in `roms/` with our own assembler, as the modules that `src/bundled` imports. */
export function assemblyPlugin(): Plugin {
  return {
    name: "assembly",
    resolveId: { filter: { id: /^virtual:assembled/ }, handler: (id) => `\0${id}` },
    load: {
      filter: { id: /^\0virtual:assembled/ },
      handler(id) {
        if (id === `\0${INDEX}`) return index();
        const [, name, part] = /\/(.+)-(\w+)$/.exec(id)!;
        const { entry, rom } = CATALOGUE.find((program) => program.id === name)!;
        const read = (path: string): string | undefined => {
          if (!existsSync(inRoms(path))) return undefined;
          this.addWatchFile(inRoms(path));
          return readFileSync(inRoms(path), "utf8");
        };
        const { diagnostics, origin, bytes, exports, symbols, lines, files } = assemble(read(entry)!, {
          file: entry,
          read,
          rom,
        });
        // Our own sources may not even have warnings.
        if (diagnostics.length > 0) this.error(diagnostics.map(formatDiagnostic).join("\n"));
        const image = { origin, base64: Buffer.from(bytes).toString("base64"), exports };
        return `export default JSON.parse(${JSON.stringify(JSON.stringify(part === "image" ? image : { symbols, lines, files }))});`;
      },
    },
  };
}

function index(): string {
  const programs = CATALOGUE.filter(({ entry }) => existsSync(inRoms(entry))).map(
    ({ id }) => `"${id}": { ${PARTS.map((part) => `${part}: () => import("${INDEX}/${id}-${part}")`).join(", ")} }`,
  );
  return `export default { ${programs.join(", ")} };`;
}
