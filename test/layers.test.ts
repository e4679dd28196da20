import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { expect, test } from "vitest";

/** The rows of the table in docs/architecture.md, which is the rule. */
const rows = [...readFileSync("docs/architecture.md", "utf8").matchAll(/^\| (`[\w./`, ]+`) \|/gm)].map(([, names]) =>
  names.replace(/[`/]/g, "").split(", "),
);
const layerOf = (path: string) => relative("src", path).split(sep)[0];
const rowOf = (path: string) => rows.findIndex((names) => names.includes(layerOf(path)));

const imports = readdirSync("src", { recursive: true })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => join("src", name))
  .flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/(?:from|import) ?\(?"([^"]+)"/g)].map(([, target]) => ({ file, target })),
  );

test("a folder imports only from itself and the rows above it", () => {
  const upward = imports.filter(({ file, target }) => {
    const path = join(file, "..", target);
    if (!target.startsWith(".") || !path.startsWith("src")) return false;
    return layerOf(path) !== layerOf(file) && !(rowOf(path) >= 0 && rowOf(path) < rowOf(file));
  });
  expect(upward).toEqual([]);
});

test("only the command line knows of Node", () => {
  expect(imports.filter(({ file, target }) => target.startsWith("node:") && layerOf(file) !== "cli")).toEqual([]);
});
