import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const node = (source: string, ...flags: string[]) =>
  spawnSync(process.execPath, [...flags, "--input-type=module"], { input: source, encoding: "utf8" });

const manual = readFileSync("docs/library.md", "utf8");
const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, source]) => source);

test.for(examples.map((source, index) => [index + 1, source]))(
  "example %i of the library's manual prints what its comments say",
  ([, source]) => {
    const promised = [...source.matchAll(/console\.log\(.* \/\/ (.*)/g)].map(([, text]) => `${text}\n`);
    expect(node(source)).toMatchObject({ stderr: "", stdout: promised.join(""), status: 0 });
  },
);

test("importing the library compiles nothing, prints nothing and leaves nothing running", () => {
  const source = `
    globalThis.WebAssembly = undefined;
    await import("arcade80");
    console.log(process.getActiveResourcesInfo().filter((kind) => !/Pipe|FS|Close/.test(kind)));`;
  expect(node(source)).toMatchObject({ stderr: "", stdout: "[]\n", status: 0 });
});

test("machines live side by side, and discarded ones are freed", () => {
  const source = `
    import { Cpu } from "arcade80";
    const counter = (step) => {
      const cpu = new Cpu();
      cpu.write(0, [0x19, 0xc3, 0, 0]); // DAD D; JMP 0
      cpu.de = step;
      return cpu;
    };
    let cpus = Array.from({ length: 200 }, (_, index) => counter(index));
    for (let turn = 0; turn < 3; turn++) for (const cpu of cpus) cpu.run(20 * 20001);
    console.log(cpus.every((cpu, index) => cpu.hl === (3 * 20001 * index) % 65536));

    const memories = cpus.map((cpu) => new WeakRef(cpu.memory.buffer));
    cpus = undefined;
    await new Promise(setImmediate);
    gc();
    console.log(memories.filter((memory) => memory.deref()).length < 5);`;
  expect(node(source, "--expose-gc")).toMatchObject({ stderr: "", stdout: "true\ntrue\n" });
});
