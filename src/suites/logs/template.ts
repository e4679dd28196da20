/** A layout that the user states, such as `{pc} {a:d} {f:szapc}`. */
import { Problem } from "../../base/problem.ts";
import { isFlag, isWord } from "./fields.ts";
import { fieldNamed, flagOrder, type LineScanner, type LogToken, plainLine } from "./scan.ts";

const RADIXES: Record<string, number> = { x: 16, d: 10, o: 8, b: 2 };
const REMEDY = 'Copy a log line, and name its values in braces: "{pc} {a:d} {f:szapc}". {} passes over any text.';

const badFormat = (what: string) => new Problem("bad-format", `The format ${what}.`, REMEDY);
const literal = (text: string) => text.replace(/[^\w\s]/g, "\\$&").replace(/\s+/g, "\\s+");

export function templateScanner(template: string): LineScanner {
  if (!/\{\w+(:[^{}]*)?\}/.test(template)) throw badFormat("names no field");
  const lines = template.split(/\\n|\n/).map((line) => lineScanner(line.replaceAll("\\t", " ")));
  return (text) => lines.map((scan) => scan(plainLine(text))).sort((a, b) => b.length - a.length)[0]!;
}

function lineScanner(template: string): LineScanner {
  const pieces = template.trim().split(/\{(\*?|\w+(?::[^{}]*)?)\}/);
  const fields: Omit<LogToken, "text" | "start">[] = [];
  const source = pieces.map((piece, index) => {
    if (index % 2 === 0) return literal(piece);
    if (/^\*?$/.test(piece)) return ".*?";
    const [key, stated = ""] = piece.toLowerCase().split(":") as [string, string?];
    const name = fieldNamed(key);
    const radix = Object.hasOwn(RADIXES, stated) ? RADIXES[stated] : undefined;
    const order = name === "f" && stated.length > 1 ? flagOrder(stated) : undefined;
    if (!name || (stated && !radix && !order)) throw badFormat(`has {${piece}}, which is no field of a log`);
    fields.push({ name, key, keyAt: -pieces[index - 1]!.length, identity: name, radix, order });
    // Values that touch are told apart by their usual widths.
    const touches = pieces[index + 1] === "" && pieces[index + 2];
    if (isFlag(name)) return touches ? "([\\dtfyn])" : String.raw` *(?:0x|\$)?(true|false|yes|no|[tfyn]|\d+)h?`;
    if (touches) return `([\\da-f]{${order?.length ?? (isWord(name) ? 4 : 2)}})`;
    if (name === "f") return String.raw` *(?:0x|0b(?=[01])|\$)?([\w.-]*)`;
    return String.raw` *(?:0x|\$)?(${name === "cycles" ? String.raw`\d+(?:,\d{3})+|` : ""}-?[\da-f]+)h?`;
  });
  const pattern = new RegExp(`${source.join("")}(?!(?<=\\w)\\w)`, "di");
  return (line) => {
    const match = pattern.exec(line);
    return (match ? fields : []).map((field, index) => {
      const start = match!.indices![index + 1]![0];
      return { ...field, keyAt: Math.max(0, start + field.keyAt), text: match![index + 1]!, start };
    });
  };
}
