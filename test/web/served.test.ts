import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { assemble } from "../../src/asm/assemble.ts";
import { openPage } from "../support/browser.ts";
import { scratchFolder } from "../support/cli.ts";
import { startServer } from "../support/server.ts";

test("the page plays the ROM that was named on the command line", async (context) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "mine.bin"), assemble("loop: out 6\n jmp loop").bytes);
  const { url } = await startServer(["mine.bin"], folder);
  const page = await openPage(context, url.search + url.hash, { site: `${url.origin}/` });
  await page.getByText("mine.bin is an unknown program").waitFor();
});
