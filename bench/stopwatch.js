import { spawnSync } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { devNull } from "node:os";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../dist/node/cli.js", import.meta.url));
const REPORT_MEMORY = `data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))`;

/** Our command line, as a contestant. */
export const arcade80 = (args, options) => ({ command: [process.execPath, CLI, ...args], isOurs: true, ...options });

/** `input` is a file. A run that fails, or does not print `expect`, must not count as a fast one. */
export function run({ command, input = devNull, expect = /(?:)/, cwd }) {
  const stdin = openSync(input, "r");
  const start = performance.now();
  const result = spawnSync(command[0], command.slice(1), {
    cwd,
    stdio: [stdin],
    encoding: "latin1",
    maxBuffer: 2 ** 28,
  });
  const seconds = (performance.now() - start) / 1000;
  closeSync(stdin);
  if (result.status === 0 && expect.test(result.stdout)) return { seconds, stderr: result.stderr };
  throw new Error(`${command.join(" ")} failed: ${result.error?.message ?? result.stdout.slice(-300) + result.stderr}`);
}

/** A run of its own, so that the measuring costs the timed ones nothing. */
function peakMegabytes(contestant) {
  const { stderr } = run({ ...contestant, command: contestant.command.toSpliced(1, 0, "--import", REPORT_MEMORY) });
  return Number(/peak (\d+)/.exec(stderr)[1]) / 1024;
}

/** The contestants take turns, so that a busy spell slows them all. Gives the median time of each. */
export function race(contestants, runs) {
  const rounds = Array.from({ length: runs }, () => contestants.map((contestant) => run(contestant).seconds));
  return contestants.map((contestant, index) => ({
    seconds: rounds.map((round) => round[index]).sort((a, b) => a - b)[runs >> 1],
    megabytes: contestant.isOurs && index === 0 ? peakMegabytes(contestant) : undefined,
  }));
}
