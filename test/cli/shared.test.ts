/** What docs/commands.md says of every command. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { expect, test } from "vitest";
import { version } from "../../package.json";
import { arcade80, cliPath, scratchFolder } from "../support/cli.ts";
import { printing } from "../support/cpm.ts";
import { madeUpSet } from "../support/made-up-chips.ts";

const CHIPS = madeUpSet("invaders");
const [CHIP] = Object.keys(CHIPS);

function folderOfInputs(): string {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "set"));
  for (const [name, bytes] of Object.entries(CHIPS)) writeFileSync(join(cwd, "set", name), bytes);
  writeFileSync(join(cwd, "fail.com"), printing("FAILED"));
  // MVI C,2; MVI E,'*'; CALL 5; JMP 100H
  writeFileSync(join(cwd, "endless.com"), Uint8Array.of(0x0e, 2, 0x1e, 0x2a, 0xcd, 5, 0, 0xc3, 0, 1));
  symlinkSync(join(cwd, "set"), join(cwd, "linked"), "junction");
  linkSync(join(cwd, "set", CHIP!), join(cwd, "twin"));
  return cwd;
}

const COMMANDS = readdirSync("src/cli/commands").map((file) => parse(file).name);

test.for(["", ...COMMANDS])("arcade80 %s has help with an example, and a version", (name) => {
  const command = name ? [name] : [];
  expect(arcade80([...command, "--help"]).stdout).toMatch(/--version.*Examples:\n {2}arcade80 /s);
  expect(arcade80([...command, "--version"]).stdout).toBe(`${version}\n`);
});

test.for([
  [`disasm set -o set/${CHIP}`, "one of the inputs"],
  [`run set --ram set/${CHIP}`, "one of the inputs"],
  [`run set --ram linked/${CHIP}`, "one of the inputs"],
  ["run set --ram twin", "one of the inputs"],
  ["test fail.com --junit set/../fail.com", "one of the inputs"],
  ["run --ram set/out --gif linked/out", "named twice"],
  ["disasm fail.com/inside", "Cannot read"],
  ["test set", "it is a folder"],
  ["compare set fail.com", "it is a folder"],
  ["test fail.com --junit set", "it is a folder"],
  ["test fail.com --junit absent/out.xml", "no folder absent"],
  ["run --frames 1e9 --screenshot absent/out.png", "no folder absent"],
])("%s is refused before any work", ([command, cause]) => {
  const cwd = folderOfInputs();
  const result = arcade80(command!.split(" "), { cwd, timeout: 20_000 });
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(cause!) });
  expect(readFileSync(join(cwd, "set", CHIP!))).toEqual(Buffer.from(CHIPS[CHIP!]!));
});

test.for<[command: string, code: number, writes: boolean]>([
  ["test fail.com --junit out", 1, true],
  ["run --frames 2000 --ram-crc --ram out", 0, true],
  ["run --frames 1e9 --ram-crc", 0, false],
  ["cpm endless.com", 0, false],
  ["trace endless.com", 0, false],
])("with nobody reading, %s exits with %i", async ([command, code, writes]) => {
  const cwd = folderOfInputs();
  const child = spawn(process.execPath, [cliPath, ...command.split(" ")], { cwd, timeout: 20_000 });
  child.stdout.destroy();
  child.stderr.destroy();
  expect(await once(child, "close")).toEqual([code, null]);
  expect(existsSync(join(cwd, "out"))).toBe(writes);
});

// Windows has no way to send another process a signal that it can catch.
const withSignals = test.skipIf(process.platform === "win32");

withSignals.for<[NodeJS.Signals, number]>([
  ["SIGINT", 130],
  ["SIGTERM", 143],
  ["SIGHUP", 129],
])("%s in mid-write leaves the old file and no other", async ([signal, code]) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "out"), "old");
  const child = spawn(process.execPath, [cliPath, "run", "--frames", "100000", "--wav", "out"], { cwd });
  const closed = once(child, "close");
  await expect.poll(() => readdirSync(cwd), { interval: 5, timeout: 60_000 }).toHaveLength(2);
  child.kill(signal);
  expect(await closed).toEqual([code, null]);
  expect([readdirSync(cwd), readFileSync(join(cwd, "out"), "utf8")]).toEqual([["out"], "old"]);
});

withSignals("Ctrl-C ends a write to a named pipe that nobody reads", async () => {
  const cwd = scratchFolder();
  expect(spawnSync("mkfifo", ["pipe"], { cwd }).status).toBe(0);
  const child = spawn(process.execPath, [cliPath, "export", "-o", "pipe"], {
    cwd,
    timeout: 20_000,
    killSignal: "SIGKILL",
  });
  setTimeout(() => child.kill("SIGINT"), 1000);
  expect(await once(child, "close")).toEqual([null, "SIGINT"]);
});
