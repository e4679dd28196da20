import type { UserConfig } from "vite";

/** The command line and the library. */
export const nodeBuild: UserConfig = {
  publicDir: false,
  // Dependencies stay outside, so that a browser bundler can pick their browser builds. These two are the same
  // everywhere, and every command starts sooner with them inside.
  ssr: { noExternal: ["commander", "crc-32"] },
  build: {
    outDir: "dist/node",
    target: "node20",
    license: { fileName: "licenses.md" },
    rolldownOptions: { input: { cli: "src/cli/main.ts", index: "src/index.ts" } },
  },
};
