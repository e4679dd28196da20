import { defineConfig, mergeConfig } from "vitest/config";
import { assemblyPlugin } from "./scripts/assembly-plugin.ts";
import { nodeBuild } from "./scripts/node-build.ts";
import { webBuild } from "./scripts/web-build.ts";

export default defineConfig(({ isSsrBuild }) =>
  mergeConfig(isSsrBuild ? nodeBuild : webBuild, {
    plugins: [assemblyPlugin()],
    worker: { plugins: () => [assemblyPlugin()] },
    test: {
      include: ["test/**/*.test.ts"],
      testTimeout: 120_000,
      hookTimeout: 120_000,
      setupFiles: "test/support/seed.ts",
    },
  }),
);
