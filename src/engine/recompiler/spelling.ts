import type { Value } from "../../cpu/value.ts";
import { ALLOWANCE_COUNT, ALLOWANCES } from "../layout.ts";

/** Two values on one path are equal if they are spelt alike, unless the program has changed what is [in brackets]. */
export function spell(value: Value): string {
  if (typeof value === "number") return `${value}`;
  if (value.variable !== undefined || value.kind === "variable") return `v${value.variable}`;
  if (value.kind === "real") return `{${value.operator} ${value.operands.map(spell)}}`;
  if (value.kind !== "entry") return `(${value.kind} ${spell(value.left)} ${spell(value.right)})`;
  const { table, index, width } = value;
  const isAllowance = table >= ALLOWANCES && table < ALLOWANCES + 4 * ALLOWANCE_COUNT;
  return isAllowance ? `a${table}` : `[${table} ${spell(index)} ${width}]`;
}
