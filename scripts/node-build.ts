import type { UserConfig } from "vite";

/** The command line and the library. */
export const nodeBuild: UserConfig = {
  publicDir: false,
  // Node opens a few bundled files much sooner than it resolves a tree of packages.
  ssr: { noExternal: true, external: ["open"] },
  build: {
    outDir: "dist/node",
    target: "node20",
    rolldownOptions: { input: { cli: "src/cli/main.ts", index: "src/index.ts" } },
  },
};
