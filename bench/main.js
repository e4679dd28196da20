// Times whole processes by the clock, ours and a peer's in turn. docs/speed.md explains how to use it.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { program } from "commander";
import { race } from "./stopwatch.js";
import { workloads } from "./workloads.js";

program
  .name("npm run bench --")
  .argument("[program...]", "more CP/M programs to time, each as FILE.COM or FILE.COM,INPUT")
  .option("--peer <command>", "a CP/M emulator, to which a program's name is added, such as 'ntvcm -8 -c -n'")
  .option("--mame <command>", "how to start MAME")
  .option("--runs <count>", "how often to run each; the median is shown", Number, 3)
  .option("--only <text>", "only the rows whose names contain this")
  .parse();

const { runs, only = "", ...peers } = program.opts();
const scratch = mkdtempSync(join(tmpdir(), "arcade80-"));
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

try {
  row("Workload", "Arcade80", "Memory", "Beside", "Its time", "Speed ratio");
  row("---", "---:", "---:", "---", "---:", "---:");
  for (const { name, prepare } of workloads(peers, program.args, scratch)) {
    if (!name.toLowerCase().includes(only.toLowerCase())) continue;
    const { ours, peer, missing } = prepare();
    if (missing) {
      console.error(`Skipped ${name}: needs ${missing}; see roms/dumps/README.md.`);
      continue;
    }
    const [mine, theirs] = race([ours, peer].filter(Boolean), runs);
    const beside = theirs
      ? [peer.name, `${theirs.seconds.toFixed(2)} s`, `${(theirs.seconds / mine.seconds).toFixed(2)}x`]
      : ["", "", ""];
    row(name, `${mine.seconds.toFixed(2)} s`, `${Math.round(mine.megabytes)} MB`, ...beside);
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true });
}
