/** What docs/commands.md says of every command. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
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
