import type { UserConfig } from "vite";

/** The command line and the library. */
export const nodeBuild: UserConfig = {
  publicDir: false,
  // Dependencies stay outside, so that a browser bundler can pick their browser builds. Node cannot import
  // gifenc's exports by name, so it goes inside.
  ssr: { noExternal: ["gifenc"] },
  build: {
    outDir: "dist/node",
    target: "node20",
    license: { fileName: "licenses.md" },
    rolldownOptions: {
      input: { cli: "src/cli/main.ts", index: "src/index.ts" },
      // V8 can fold a top-level `const` into hot code, but not the `var` that Vite would make of it.
      output: { topLevelVar: false },
    },
  },
};
