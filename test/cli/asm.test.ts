import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { readSymbols } from "../../src/asm/symbol-file.ts";
import { arcade80, scratchFolder } from "../support/cli.ts";
import { dump } from "../support/dumps.ts";

function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const cwd = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  return {
    run: (command: string, ...more: string[]) => arcade80([...command.split(" "), ...more], { cwd }),
    read: (name: string) => readFileSync(join(cwd, name)),
    has: (name: string) => existsSync(join(cwd, name)),
  };
}

test("the output's extension picks raw bytes, Intel HEX or a MAME set", () => {
  const { run, read } = folderWith({ "a.asm": " org 800h\n mvi a,1\n org 804h\n ret" });
  for (const name of ["a.bin", "a.HEX", "a.zip"]) expect(run(`asm a.asm -o ${name}`).status).toBe(0);
  expect([...read("a.bin")]).toEqual([0x3e, 1, 0, 0, 0xc9]);
  expect(read("a.HEX").toString().split("\r\n")).toEqual([":020800003E01B7", ":01080400C92A", ":00000001FF", ""]);
  const chips = unzipSync(read("a.zip"));
  expect(Object.entries(chips).map(([name, { length }]) => `${name} ${length}`)).toEqual(
    expect.arrayContaining([..."hgfe"].map((letter) => `invaders.${letter} 2048`)),
  );
  expect([...chips["invaders.g"].subarray(0, 5)]).toEqual([0x3e, 1, 0, 0, 0xc9]);
});

test("a set with upper sockets takes what invaders cannot, and bytes over RAM are an overflow", () => {
  const { run, read } = folderWith({ "up.asm": " nop\n org 4800h\n db 7", "big.asm": " ds 2000h,0\n nop" });
  expect(run("asm up.asm -o up.zip").stderr).toContain("galactic.zip");
  expect(unzipSync(read("up.zip"))["6"][0]).toBe(7);
  expect(run("asm big.asm -o big.zip")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^big.asm:2:2: error: .*overflows/),
  });
});

test("includes are found in any letter case and along -I, and -D defines", () => {
  const { run, read } = folderWith({
    "src/a.asm": " maclib defs\n include far.inc\n db n, flag",
    "src/DEFS.LIB": " db 1",
    "lib/far.inc": " db 2",
  });
  expect(run("asm src/a.asm -o a.bin -I lib -D n=0x10 -D flag").status).toBe(0);
  expect([...read("a.bin")]).toEqual([1, 2, 0x10, 0xff]);
});

test("a source with no bytes passes a check, with a warning", () => {
  const { run } = folderWith({ "defs.asm": "cr equ 13" });
  expect(run("asm defs.asm")).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^warning: .*no instructions/),
  });
});

test("the listing and both kinds of symbol file read back", () => {
  const { run, read } = folderWith({ "a.asm": " nop\nloop: jmp loop" });
  run("asm a.asm -o a.com -l a.lst -s a.sym");
  run("asm a.asm -o a.com -s a.json");
  for (const name of ["a.lst", "a.sym", "a.json"]) {
    expect(readSymbols(read(name).toString(), name).symbols).toEqual([{ name: "loop", value: 0x101, kind: "label" }]);
  }
  expect(JSON.parse(read("a.json")).lines[1]).toEqual({ address: 0x101, size: 3, file: "a.asm", line: 2, code: true });
});

test("a failed run reports everything, and leaves the old output whole", () => {
  const { run, read, has } = folderWith({ "a.asm": " frob\n jmp nowhere", "a.bin": "old" });
  const { status, stdout, stderr } = run("asm a.asm -o a.bin -l a.lst");
  expect([status, stdout, read("a.bin").toString(), has("a.lst")]).toEqual([2, "", "old", false]);
  expect(stderr).toMatch(/^a.asm:1:2: error.*^a.asm:2:6: error.*^2 errors\.$/ms);
  expect(JSON.parse(run("asm a.asm --json").stdout)).toMatchObject({
    ok: false,
    diagnostics: [{ line: 1 }, { line: 2 }],
  });
});

test.each([
  ["asm a.asm -o a.asm", "one of the inputs"],
  ["asm a.asm -o a.bin -l b.inc", "one of the inputs"],
  ["asm a.asm -o a.bin -l a.bin", "twice"],
  ["asm empty -o a.bin", "no instructions"],
  ["asm gone.asm", "Cannot read"],
  ["disasm empty", "empty"],
  ["disasm two.bin --origin 0xFFFF", "past 0xFFFF"],
  ["export --game pong -o a.bin", "landfall"],
  ["export --game selfcheck -o a.zip", "CP/M program"],
])("%s is refused", (command, cause) => {
  const { run, read } = folderWith({
    "a.asm": " include b.inc\n",
    "b.inc": " nop",
    empty: "",
    "two.bin": Uint8Array.of(0, 0),
  });
  expect(run(command)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(read("b.inc").toString()).toBe(" nop");
});

test("the exported self-check passes, and disassembles back to itself from .com and .hex", () => {
  const { run, read } = folderWith();
  for (const name of ["check.com", "check.hex"]) {
    run(`export --game selfcheck -o ${name}`);
    run(`disasm ${name} -o check.asm`);
    run("asm check.asm -o again.com");
    expect(read("check.asm").toString()).toMatch(/ORG +0100H/);
    expect(read("again.com")).toEqual(read("check.com"));
  }
  expect(run("test check.com").status).toBe(0);
});

test("an exported game is 8 KB, and as a MAME set loads back to run the same", () => {
  const { run, read } = folderWith();
  run("export --game landfall -o invaders.zip");
  run("export --game landfall -o landfall.bin");
  expect(read("landfall.bin")).toHaveLength(0x2000);
  const crcs = run("run --frames 50 --ram-crc").stdout;
  expect(crcs.trim().split("\n")).toHaveLength(50);
  expect(run("run invaders.zip --frames 50 --ram-crc").stdout).toBe(crcs);
});

test("SIEVE.ASM assembles and runs", (context) => {
  const { run } = folderWith();
  run("asm -o sieve.com", dump(context, "davidly/cpm_compilers/asm/SIEVE.ASM"));
  expect(run("cpm sieve.com").stdout).toContain("1899");
});

test("a source in doubt is refused until --dialect settles it, however it is encoded", () => {
  const { run, read, has } = folderWith({ "a.asm": Buffer.from("\ufeff dw 'GO'\r\n", "utf16le") });
  expect(run("asm a.asm -o a.bin")).toMatchObject({ status: 2, stderr: expect.stringContaining("--dialect dri") });
  expect(has("a.bin")).toBe(false);
  expect(run("asm a.asm -o a.bin --dialect dri").status).toBe(0);
  expect(read("a.bin").toString()).toBe("GO");
});

test("a program is not written under a patch's name", () => {
  const { run, has } = folderWith({ "a.asm": " ret" });
  expect(run("asm a.asm -o hack.IPS -l a.lst")).toMatchObject({ status: 2, stderr: expect.stringContaining("patch") });
  expect([has("hack.IPS"), has("a.lst")]).toEqual([false, false]);
});

test("disasm replaces its own output, with any options, until that is edited", () => {
  const cwd = scratchFolder();
  const [path, run] = [join(cwd, "a.asm"), (line) => arcade80(`disasm a.bin${line}`.split(" "), { cwd })];
  writeFileSync(join(cwd, "a.bin"), Uint8Array.of(0x3e, 5, 0xc3, 0, 0, 0x77));
  writeFileSync(join(cwd, "a.sym"), "0000 Start\n");
  writeFileSync(path, run("").stdout);
  for (const options of ["", " -s a.sym", ""]) expect(run(` -o a.asm${options}`).status).toBe(0);
  const text = readFileSync(path, "utf8");
  for (const edited of [text.replaceAll("loc_0000", "Reset"), text.replace("05H", "06H"), text.replace("77H", "78H")]) {
    writeFileSync(path, edited);
    expect(run(" -o a.asm").status).toBe(2);
    expect(readFileSync(path, "utf8")).toBe(edited);
  }
  writeFileSync(path, text.replaceAll("\n", "\r\n"));
  expect(run(" -o a.asm --origin 0x100").status).toBe(0);
});

test("disasm refuses the listing of another program", () => {
  const { run } = folderWith({ "a.bin": Uint8Array.of(0xaf, 0xc9), "a.lst": "0000  3E 01   go: MVI A,1\n" });
  expect(run("disasm a.bin -s a.lst")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not a listing of"),
  });
});

test.for(["asm hack.asm -o hack.bin", "patch game.bin hack.asm -o hack.ips", "run hack.asm --frames 1"])(
  "%s warns of a JP that may be Zilog's",
  (command) => {
    const { run } = folderWith({
      "hack.asm": " ORG 10H\n JP 20H\n",
      "game.bin": Buffer.alloc(0x2000, "\xc3\0\0", "latin1"),
    });
    const stderr = expect.stringContaining("warning: JP is jump if plus to Intel, but JMP to Zilog");
    expect(run(command)).toMatchObject({ status: 0, stderr });
  },
);
