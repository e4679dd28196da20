/** Fuzzes a parser in a process of its own, so that a hang or a runaway fails one test and names its input. */
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { inspect } from "node:util";
import { deserialize, serialize } from "node:v8";
import fc from "fast-check";
import { build } from "vite";
import { assemblyPlugin } from "../../scripts/assembly-plugin.ts";
import { scratchFolder } from "./cli.ts";

interface Caps {
  /** For the heap. Buffers may take as much again. */
  megabytes?: number;
  /** Of CPU time for one input, which a busy machine does not stretch. */
  seconds?: number;
}

/** An input that never returns is stopped by the clock. */
const HANG_FACTOR = 20;

/**
 * Calls `name`, which the file at `path` exports, with each of `runs` seeded lists of arguments. A call must return or
 * throw a `Problem`, within the caps. Gives back the calls that returned. Arguments and results must be plain data.
 */
export async function fuzz<Args extends unknown[]>(
  [path, name]: [path: string, name: string],
  inputs: fc.Arbitrary<Args> | Args[],
  { runs = 2000, megabytes = 256, seconds = 5 }: Caps & { runs?: number } = {},
) {
  const cases = Array.isArray(inputs) ? inputs : fc.sample(inputs, runs);
  const folder = scratchFolder();
  await build({
    configFile: false,
    logLevel: "error",
    publicDir: false,
    plugins: [assemblyPlugin()],
    ssr: { noExternal: true },
    build: {
      ssr: true,
      outDir: folder,
      rolldownOptions: { input: { parser: resolve(path), child: resolve("test/support/fuzz-child.ts") } },
    },
  });
  writeFileSync(join(folder, "package.json"), '{"type":"module"}');
  writeFileSync(join(folder, "job"), serialize({ name, cases, megabytes, seconds }));
  const { status, stdout, stderr, error } = spawnSync(
    process.execPath,
    [`--max-old-space-size=${megabytes}`, "child.js"],
    { cwd: folder, encoding: "utf8", timeout: HANG_FACTOR * seconds * 1000 },
  );
  if (status !== 0) throw new Error(`${name} failed on ${inspect(cases[stdout.length - 1])}\n${error ?? stderr}`);
  const returned: [index: number, result: unknown][] = deserialize(readFileSync(join(folder, "results")));
  return returned.map(([index, result]) => ({ args: cases[index], result }));
}

/** One of some good texts, with a stretch replaced by junk. */
export function damaged(texts: string[], junk = fc.string()): fc.Arbitrary<string> {
  return fc
    .constantFrom(...texts)
    .chain((text) =>
      fc
        .tuple(fc.nat(text.length), fc.nat(9), junk)
        .map(([at, cut, insert]) => text.slice(0, at) + insert + text.slice(at + cut)),
    );
}
