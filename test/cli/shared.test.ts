/** What docs/commands.md says of every command. */
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { open } from "node:fs/promises";
import { join, parse } from "node:path";
import { zipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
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
  writeFileSync(join(cwd, "game.asm"), " ORG 0\n JMP 0\n");
  writeFileSync(join(cwd, "locked.bin"), Uint8Array.of(0xc9), { mode: 0o444 });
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
  ["run --ram -", "not a name for an output"],
  ["test --junit --json", "not a name for an output"],
  ["run --frames 1e8 --wav long.wav", "12 hours"],
  ["run game.asm --game invaders", "game.asm is source"],
  ["play game.asm --game invaders --no-open --port 0", "game.asm is source"],
  ["debug game.asm --game invaders --no-open --port 0", "game.asm is source"],
  ["debug fail.com --game invaders --no-open --port 0", "fail.com is a CP/M program"],
  ["trace fail.com --game invaders", "fail.com is a CP/M program"],
  ["debug game.asm --load 0x4000 --no-open --port 0", "cannot be moved"],
  ["debug game.asm --machine arcade --dir set --no-open --port 0", "no drive"],
  ["debug --dir set --no-open --port 0", "none is named"],
  ["test --load 0x4000", "none is named"],
  ["check --adapter c --junit out.xml", "cannot be used with"],
  ["run --ram one --ram two", "was given two"],
  ["run --replay ", "empty value"],
  ["run --switch Lives=3 --switch lives=5", "set already"],
  ["asm game.asm -D n=1 -D N=2", "defined already"],
  ["asm game.asm -o locked.bin", "read-only"],
])("%s is refused before any work", ([command, cause]) => {
  const cwd = folderOfInputs();
  const result = arcade80(command!.split(" "), { cwd, timeout: 60_000 });
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(cause!) });
  expect(readFileSync(join(cwd, "set", CHIP!))).toEqual(Buffer.from(CHIPS[CHIP!]!));
});

const noise = (size: number) =>
  Buffer.concat(Array.from({ length: size / 32 }, (_, at) => createHash("sha256").update(`${at}`).digest()));

const STORY = ` ORG 100H\n LXI D,T\n MVI C,9\n JMP 5\nT: DB "You are standing at the end of a road before a small brick building.$"\n`;
const OTHERS_FILES = {
  "slot1.sav": noise(512),
  keys: noise(64),
  "packed.dat": noise(0x2000),
  "raw.hex": noise(64),
  "letters.zip": zipSync({ "letter.doc": noise(512) }),
  "level.map": "##..##\n",
  "mine.sym": "0100 START\n0200 TABLE ; of scores\n",
  "chess.json": '{"symbols":["K","Q"]}',
  "X.COM": printing("PASS"),
  "roms.zip": zipSync(CHIPS),
  "whole.bin": Buffer.concat(Object.values(CHIPS)),
  "papers.zip": zipSync({ "letter.txt": Buffer.from("Dear") }),
  "game.asm": " NOP\n",
  "mine.bin": Buffer.alloc(0x2000, "\xc3\x40\0", "latin1"),
  "plain.bin": Buffer.from("\x21\0\x24\x36\xff\x23\xc3\x03\0".padEnd(0x2000, "\0"), "latin1"),
  "notes.txt": "Remember the milk\n",
  "dates.txt": "Plans\n2026 was the year\n",
  "studied.asm": "        ORG     0100H\n        RET                             ; 0100  C9 back to CP/M\n",
  "best.json": '{"format":"arcade80-replay"}',
  "todo.txt": "TEST THE CPU\n",
  TODO: "TEST THE CPU\n",
  "inc.asm": " NOP",
  "years.txt": "1978 Invaders\n1979 Galaxian\n",
  "story.asm": STORY,
  "steps.txt": "  1: buy milk\n  2: go home\n",
  "howto.html": '<p>Look for <meta name="generator" content="Arcade80"> in the page.</p>\n',
  "formats.txt": "GIF87a came before GIF89a.\n",
};

test.for([
  "test --junit X.COM",
  "run --screenshot roms.zip",
  "run --gif X.COM",
  "run --wav notes.txt",
  "run --ram whole.bin",
  "run --ram mine.bin",
  "run --ram plain.bin",
  "asm main.asm -o game.asm",
  "asm main.asm -o roms.zip",
  "asm main.asm -o papers.zip",
  "asm main.asm -o whole.bin",
  "asm main.asm -o slot1.sav",
  "asm main.asm -o keys",
  "asm main.asm -o raw.hex",
  "asm main.asm -o letters.zip",
  "asm main.asm -l level.map",
  "asm main.asm -s mine.sym",
  "asm main.asm -s chess.json",
  "export -o slot1.sav",
  "run --ram packed.dat",
  "asm main.asm -l game.asm",
  "asm main.asm -l notes.txt",
  "asm main.asm -s best.json",
  "asm main.asm -l dates.txt",
  "disasm mine.bin -o X.COM",
  "disasm mine.bin -o game.asm",
  "disasm mine.bin -o studied.asm",
  "export -o roms.zip",
  "asm twin.asm -o story.asm",
  "export --game selfcheck -o todo.txt",
  "export --game selfcheck -o TODO",
  "export --game landfall -o inc.asm",
  "asm main.asm -l steps.txt",
  "asm main.asm -s years.txt",
  "export --game landfall -o howto.html",
  "run --frames 1 --gif formats.txt",
])("%s replaces no file of another kind", (command) => {
  const cwd = scratchFolder();
  const name = command.split(" ").at(-1);
  for (const [name, content] of Object.entries({ ...OTHERS_FILES, "main.asm": " RET", "twin.asm": STORY }))
    writeFileSync(join(cwd, name), content);
  expect(arcade80(command.split(" "), { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("would be replaced"),
  });
  expect(readFileSync(join(cwd, name))).toEqual(Buffer.from(OTHERS_FILES[name]));
});

test.for([
  "test X.COM --junit a",
  "run --frames 200 --screenshot a --gif b --wav c --ram d",
  "asm main.asm -o a.com -l b -s c",
  "asm main.asm -o a.hex -s c.json",
  "asm main.asm -o a.zip",
  "disasm X.COM -o a",
  "disasm noise.bin -o a.asm",
])("%s replaces its own earlier output", (command) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "X.COM"), printing("PASS"));
  writeFileSync(join(cwd, "main.asm"), "start: RET");
  writeFileSync(
    join(cwd, "noise.bin"),
    Uint8Array.from({ length: 4096 }, (_, at) => (at * at * 31 + at + 8) % 251),
  );
  expect([1, 2].map(() => arcade80(command.split(" "), { cwd }).status)).toEqual([0, 0]);
});

test.skipIf(process.platform === "win32").for([
  ["asm main.asm -o link.com", "notes.txt", 2],
  ["asm main.asm -o link.com", "slot1.sav", 2],
  ["patch main.asm game.asm -o link.ips", "slot1.sav", 2],
  ["asm main.asm -o link", "X.COM", 0],
])("%s is judged by the file that the link leads to, %s", ([command, name, status]) => {
  const cwd = scratchFolder();
  for (const [name, content] of Object.entries({ ...OTHERS_FILES, "main.asm": " RET" }))
    writeFileSync(join(cwd, name), content);
  symlinkSync(name, join(cwd, command.split(" ").at(-1)));
  expect(arcade80(command.split(" "), { cwd }).status).toBe(status);
  expect(readFileSync(join(cwd, name)).equals(Buffer.from(OTHERS_FILES[name]))).toBe(status !== 0);
});

test.for([
  ["story.com", ""],
  ["story", " MVI C,9\n JMP 5"],
  ["a.out", " MVI C,9\n JMP 5"],
])("a program that is mostly messages is built again as %s", ([name, code]) => {
  const cwd = scratchFolder();
  for (const place of ["road", "lane"]) {
    writeFileSync(join(cwd, "main.asm"), `${` DB "You are at the end of a ${place}.",13,10\n`.repeat(99)}${code}`);
    expect(arcade80(["asm", "main.asm", "-o", name], { cwd }).status).toBe(0);
  }
});

test("a raw program under any name is replaced by its next build, though every address has moved", () => {
  const cwd = scratchFolder();
  const calls = Array.from({ length: 50 }, (_, n) => `f${n}: MVI A,${n}\n ADD B\n MOV M,A\n CALL f${(n * 7) % 50}\n`);
  for (const start of ["", " DI\n"]) {
    writeFileSync(join(cwd, "main.asm"), start + calls.join(""));
    expect(arcade80(["asm", "main.asm", "-o", "chip.h"], { cwd }).status).toBe(0);
  }
  expect(readFileSync(join(cwd, "chip.h"))[0]).toBe(0xf3);
});

test.for(["game.bin", "game.hex", "game.zip"])("a known game may be built from its source again, as %s", (name) => {
  const cwd = folderOfInputs();
  const source = Object.keys(CHIPS).map((chip) => ` INCBIN "set/${chip}"\n`);
  writeFileSync(join(cwd, "main.asm"), source.join(""));
  expect([1, 2].map(() => arcade80(["asm", "main.asm", "-o", name], { cwd }).status)).toEqual([0, 0]);
});

test.for([
  ["run --frames 1 --no-overlay", /--no-overlay is not used/],
  ["run --frames 1 --screenshot a.jpg", /a.jpg will be a PNG/],
  ["disasm fail.com --entry 105", /--entry 0x0069 is not used/],
  ["asm game.asm -I absent -D DEBUG --origin 0x4000", /-I absent is not.*-D DEBUG is not.*not at --origin/s],
])("%s mentions what has no effect", ([command, remark]) => {
  const result = arcade80(command.split(" "), { cwd: folderOfInputs() });
  expect(result).toMatchObject({ status: 0, stderr: expect.stringMatching(remark) });
});

test("a named file that is not used is mentioned", () => {
  const cwd = folderOfInputs();
  writeFileSync(join(cwd, "0.wav"), "RIFF1234WAVE");
  expect(arcade80(["run", "set", "0.wav"], { cwd }).stderr).toContain("0.wav is not used: it is a sound sample");
});

test("a patch applies under any name, and in a disassembly", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "game.bin"), Uint8Array.of(0x3e, 1, 0xc3, 0, 0));
  writeFileSync(join(cwd, "hack.patch"), "PATCH\0\0\x01\0\x01\x55EOF");
  expect(arcade80(["disasm", "game.bin", "hack.patch"], { cwd }).stdout).toMatch(/MVI +A,55H/);
});

test("trace knows a source's labels, checks a listing, and never puts a CP/M program on the board", () => {
  const cwd = scratchFolder();
  const run = (command) => arcade80(command.split(" "), { cwd });
  writeFileSync(join(cwd, "X.COM"), printing("PASS"));
  writeFileSync(join(cwd, "main.asm"), " ORG 100H\n INR A\nlater: INR B\n INR C\n INR D\n JMP 0\n");
  expect(run("trace main.asm --at later").stdout).toMatch(/^PC: 0101/);
  run("asm main.asm -l main.lst");
  expect(run("trace main.asm -s main.lst").stdout).toContain("; later");
  expect(run("trace X.COM -s main.lst").status).toBe(2);
  expect(run("trace X.COM main.lst --limit 1")).toMatchObject({ status: 2, stdout: "" });
});

test("bytecode is used only with the code that it was made from", () => {
  const folder = scratchFolder();
  const [launcher, main] = [join(folder, "cli.mjs"), join(folder, "cli", "main.js")];
  cpSync(cliPath, launcher);
  cpSync(join(cliPath, "..", "cli"), join(folder, "cli"), { recursive: true });
  writeFileSync(main, readFileSync(main, "utf8").replace("compare --help", "compare --HELP"));
  expect(spawnSync(process.execPath, [launcher, "--help"], { encoding: "utf8" }).stdout).toContain("--HELP");
});

const inShell = (script: string, cwd: string) =>
  spawnSync("sh", ["-c", `arcade80() { "$0" "$CLI" "$@"; }; ${script}`, process.execPath], {
    cwd,
    env: { ...process.env, CLI: cliPath },
    encoding: "utf8",
  });
const withShell = test.skipIf(process.platform === "win32");

withShell.for(["/dev/stdout >>", "/dev/fd/3 3>>"])("an output named %s a log is added to it", (output) => {
  const cwd = folderOfInputs();
  inShell(`echo earlier > ci.log; arcade80 test fail.com --junit ${output} ci.log`, cwd);
  expect(readFileSync(join(cwd, "ci.log"), "utf8")).toMatch(/^earlier\n.*<\/testsuites>/s);
});

withShell.for(["disasm set", "trace endless.com", "run --ram-crc"])(
  "%s says so when its output is cut short",
  (command) => {
    const result = inShell(`ulimit -f 1; arcade80 ${command} > cut`, folderOfInputs());
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("Cannot write the output") });
  },
);

test.for<[command: string, code: number, writes: boolean]>([
  ["test fail.com --junit out", 1, true],
  ["run --frames 2000 --ram-crc --ram out", 0, true],
  ["run --frames 1e9 --ram-crc", 0, false],
  ["cpm endless.com", 0, false],
  ["trace endless.com", 0, false],
])("with nobody reading, %s exits with %i", async ([command, code, writes]) => {
  const cwd = folderOfInputs();
  const child = spawn(process.execPath, [cliPath, ...command.split(" ")], { cwd, timeout: 60_000 });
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
  writeFileSync(join(cwd, "out"), "RIFF1234WAVE");
  // Hours of this are quick to run, and so slow to write that the signal cannot come too late.
  const rom = join(scratchFolder(), "halt.bin");
  writeFileSync(rom, Uint8Array.of(0x76));
  const child = spawn(process.execPath, [cliPath, "run", rom, "--frames", "1000000", "--wav", "out"], { cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  const closed = once(child, "close");
  await expect.poll(() => readdirSync(cwd), { interval: 5 }).toHaveLength(2);
  child.kill(signal);
  expect(await closed).toEqual([code, null]);
  expect([readdirSync(cwd), readFileSync(join(cwd, "out"), "utf8")]).toEqual([["out"], "RIFF1234WAVE"]);
});

withSignals("Ctrl-C ends a write to a named pipe that nobody reads", async () => {
  const cwd = scratchFolder();
  expect(spawnSync("mkfifo", ["pipe"], { cwd }).status).toBe(0);
  const child = spawn(process.execPath, [cliPath, "run", "--frames", "600", "--wav", "pipe"], { cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  // This waits for the writer, who has more to write than a pipe holds.
  const pipe = await open(join(cwd, "pipe"));
  onTestFinished(() => pipe.close());
  child.kill("SIGINT");
  expect(await once(child, "close")).toEqual([null, "SIGINT"]);
});
