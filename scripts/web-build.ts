import type { UserConfig } from "vite";

/** The page. */
export const webBuild: UserConfig = {
  base: "./",
  worker: { format: "es" },
  build: { outDir: "dist/web" },
};
