/** The process that `fuzz` starts. It prints a dot as it begins each case. */
import { readFileSync, writeFileSync, writeSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deserialize, serialize } from "node:v8";
import { Problem } from "../../src/base/problem.ts";

const { name, cases, megabytes, seconds } = deserialize(readFileSync("job"));
const parse = (await import(/* @vite-ignore */ pathToFileURL("parser.js").href))[name];
const residentAtStart = process.memoryUsage.rss();
const returned = [];

for (const [index, args] of cases.entries()) {
  writeSync(1, ".");
  const start = process.cpuUsage();
  try {
    returned.push([index, await parse(...args)]);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
  }
  if (process.cpuUsage(start).user > seconds * 1e6) throw new Error(`It took over ${seconds} s.`);
  if (process.memoryUsage.rss() - residentAtStart > 2 * megabytes * 2 ** 20)
    throw new Error("It took too much memory.");
}
writeFileSync("results", serialize(returned));
