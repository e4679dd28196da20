import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { arcade80, cliPath, scratchFolder } from "../support/cli.ts";
import { logPath, recorded, sample, stateLines } from "../support/logs.ts";

function sampleFile(): string {
  const path = join(scratchFolder(), "sample.com");
  writeFileSync(path, sample.bytes);
  return path;
}

test("trace prints only its lines, and says which machine it runs", () => {
  const { stdout, stderr, status } = arcade80(["trace", sampleFile(), "--at", "0005", "--limit", "3"]);
  expect([status, stdout]).toEqual([0, `${stateLines("out-ret.log").slice(4, 7).join("\n")}\n`]);
  expect(stderr).toMatch(/runs under CP\/M/);
});

test("an endless trace ends quietly when its reader goes", async () => {
  const child = spawn(process.execPath, [cliPath, "trace"]);
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await once(child, "close")).toEqual([0, null]);
  expect(errors).toMatch(/^[^\n]* runs on the arcade board\.\n$/);
});

test("compare gives the place as LOG:LINE, and each verdict its exit code", () => {
  const program = sampleFile();
  const differs = arcade80(["compare", logPath("fault-ana.log"), program]);
  expect(differs.status).toBe(1);
  expect(differs.stdout).toMatch(/^\S+fault-ana\.log:12: differs.* AC +0 +1 +0 +<- wrong.*AC is bit 3 of A OR/s);

  const piped = (input: string) => arcade80(["compare", "-", program, "--json"], { input });
  const agrees = piped(recorded("out-ret.log"));
  expect([agrees.status, JSON.parse(agrees.stdout).verdict]).toEqual([0, "agrees"]);
  expect(piped(stateLines("out-ret.log")[0]).status).toBe(3);
  expect(piped("hello\n").status).toBe(2);
  expect(arcade80(["compare", "absent.log", program]).stderr).toMatch(/Cannot read absent\.log/);
});

test("compare says why it runs the bundled game", () => {
  expect(arcade80(["compare", logPath("out-ret.log")]).stderr).toMatch(
    /^No program was named, so the bundled Landfall/,
  );
});

test("a log cannot drive the terminal", () => {
  const input = recorded("fault-ana.log").replaceAll("\t", "\x1b]0;title\x07");
  expect(arcade80(["compare", "-", sampleFile()], { input }).stdout).toMatch(/^[^\p{Cc}]*differs(\n|[^\p{Cc}])*$/u);
});
