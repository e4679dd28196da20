import { defineConfig } from "vitest/config";
import { nodeBuild } from "./scripts/node-build.ts";
import { webBuild } from "./scripts/web-build.ts";

export default defineConfig(({ isSsrBuild }) => ({
  ...(isSsrBuild ? nodeBuild : webBuild),
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    setupFiles: "test/support/seed.ts",
  },
}));
