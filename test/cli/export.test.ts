import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assemble } from "../../src/asm/assemble.ts";
import { arcade80, scratchFolder } from "../support/cli.ts";
import { DISASSEMBLY, dump } from "../support/dumps.ts";

function folderWith(files) {
  const cwd = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  return { run: (...args) => arcade80(["export", ...args], { cwd }), path: (name) => join(cwd, name) };
}

test("the largest game makes a page under 250 kB", () => {
  const { run, path } = folderWith({});
  expect(run("--game", "landfall-deep-space", "-o", "game.html").status).toBe(0);
  expect(readFileSync(path("game.html")).length).toBeLessThan(250_000);
});

test("a page replaces an earlier export, and no other page", () => {
  const { run, path } = folderWith({ "game.asm": "loop: JMP loop", "index.html": "<h1>My site</h1>" });
  for (const _ of [1, 2]) expect(run("game.asm", "-o", "game.html").status).toBe(0);
  expect(run("game.asm", "-o", "index.html")).toMatchObject({ status: 2, stderr: expect.stringContaining("replaced") });
  expect(readFileSync(path("index.html"), "utf8")).toBe("<h1>My site</h1>");
});

test.for([
  ["bad.asm -o game.html", "does not assemble"],
  ["cpm.asm -o game.html", "CP/M"],
  ["cpm.asm -o game.bin", "not a name for a page"],
  ["--game selfcheck -o game.html", "landfall"],
])("export %s is refused", ([line, cause]) => {
  const { run, path } = folderWith({ "bad.asm": " JMP nowhere", "cpm.asm": " ORG 100H\n RET" });
  expect(run(...line.split(" "))).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(existsSync(path("game.html"))).toBe(false);
});

test("Space Invaders is refused as a set, patched, changed in every chip, and as source", (context) => {
  const [zip, source] = [dump(context, "sets/invaders.zip"), dump(context, DISASSEMBLY)];
  const { bytes } = assemble(readFileSync(source, "utf8"));
  const { run, path } = folderWith({
    "hack.ips": "PATCH\0\0\0\0\x01\x01EOF",
    "mine.bin": bytes.map((byte, at) => (at % 256 === 1 ? ~byte : byte)),
  });
  for (const program of [[zip], [zip, "hack.ips"], ["mine.bin"], [source]]) {
    const { status, stderr } = run(...program, "-o", "game.html");
    expect([status, stderr]).toEqual([2, expect.stringMatching(/Space Invaders.*commercial ROM/)]);
  }
  expect(existsSync(path("game.html"))).toBe(false);
});

test.for(["my.rom", "my.hex", "my.zip", "my.html"])("with no game named, the user's %s is not replaced", (name) => {
  const { run, path } = folderWith({ "game.asm": "loop: JMP loop" });
  arcade80([name.endsWith("html") ? "export" : "asm", path("game.asm"), "-o", path(name)]);
  const mine = readFileSync(path(name));
  expect(run("-o", name)).toMatchObject({ status: 2, stderr: expect.stringContaining("--game landfall") });
  expect(readFileSync(path(name))).toEqual(mine);
  expect([run("--game", "landfall", "-o", name).status, run("-o", name).status]).toEqual([0, 0]);
});
