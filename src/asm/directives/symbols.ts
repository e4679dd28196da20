/** Directives that define and export names. */
import { isRegister, registerNumber } from "../instructions.ts";
import type { Pass } from "../pass.ts";
import { type Statement, splitOperands } from "../statement.ts";
import type { SymbolKind } from "../symbol-table.ts";
import { z80 } from "../zilog.ts";
import { type Directive, type Directives, nameOf, operandsOf } from "./directive.ts";

function define(pass: Pass, statement: Statement, kind: SymbolKind): void {
  const { symbols, values, line } = pass;
  if (!statement.label && /^\d\s*,/.test(statement.operands.text)) throw z80(statement.operation);
  const name = nameOf(statement);
  if (kind === "variable") pass.reading.seeRedefinable(name.text);
  const [operand] = operandsOf(statement, "value");
  if (isRegister(operand.text) && symbols.value(operand.text) === undefined) {
    if (symbols.has(name.text)) symbols.define(name, registerNumber(operand.text)!, kind, line);
    pass.registerAliases.set(name.text.toUpperCase(), operand.text.toUpperCase());
    return;
  }
  const characters = values.string(operand);
  if (characters && characters.length > 2) {
    symbols.define(name, Number.NaN, kind, line, characters);
    return;
  }
  const value = values.value(operand, true);
  pass.registerAliases.delete(name.text.toUpperCase());
  const definition = symbols.define(name, value, kind, line, characters);
  pass.listing?.note({ value });
  if (!Number.isNaN(value) || kind === "variable") return;
  const [{ scope }, { here }] = [symbols, values];
  pass.deferred.push(() => {
    [pass.line, symbols.scope, values.here] = [line, scope, here];
    definition.value = values.value(operand, true);
  });
}

const defining = (kind: SymbolKind): Directive => ({
  takesLabel: true,
  run: (pass, statement) => define(pass, statement, kind),
});

export const SYMBOLS: Directives = {
  "EQU PORT": defining("constant"),

  "SET ASET DEFL = :=": defining("variable"),

  "PUBLIC GLOBAL ENTRY": (pass, { operands }) => {
    for (const name of splitOperands(operands)) pass.exports.set(name.text, pass.values.value(name));
  },
};
