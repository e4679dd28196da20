/** The interpreter's loads and stores: the one place that deals with mirrors, ROM, watches and compiled bytes. */
import { add, and, byte, entry, highByte, less, not, shl, type Value, variable, word } from "../../cpu/value.ts";
import { ADDRESSES, GUARDS, Guard, HOMES, RAM, STORES } from "../layout.ts";
import type { FilterList } from "../probe.ts";
import { readField, writeField } from "../translation.ts";
import type { Code } from "../wasm/code.ts";
import type { Wiring } from "../wiring.ts";
import { FUNCTION, TABLE_SIGNATURE } from "./functions.ts";

export function homeOf(address: Value, { memory }: Wiring): Value {
  if (!memory) return address;
  return typeof address === "number" ? memory.home(address) : entry(HOMES, shl(address, 1), 2);
}

/** Asks a list of the probe's filters, if it has that list, whether their handler is needed. */
export function askFilters(code: Code, list: FilterList, args: Value[], answer: (isNeeded: Value) => void): void {
  code.if(readField(list), () => {
    code.callFromTable(readField(list), TABLE_SIGNATURE.filter, args);
    answer(code.result());
  });
}

export function emitLoad(code: Code, wiring: Wiring): void {
  const home = code.hold(homeOf(variable(0), wiring));
  const value = code.hold(entry(RAM, home, 1));
  code.if(and(entry(GUARDS, home, 1), Guard.readWatched), () => code.call(FUNCTION.watchedRead, home, value));
  code.return(value);
}

export function emitStore(code: Code, wiring: Wiring): void {
  filterWrite(code, wiring, ADDRESSES);
  emitPut(code, wiring);
}

export function emitStoreWord(code: Code, wiring: Wiring): void {
  filterWrite(code, wiring, homeOf(word(add(variable(0), 1)), wiring));
  emitEachByte(code, FUNCTION.put, variable(0), variable(1));
}

export function emitEachByte(code: Code, store: number, address: Value, value: Value): void {
  code.call(store, address, byte(value));
  code.call(store, word(add(address, 1)), highByte(value));
}

/** The filters judge a word whole, as it is one hit. A lone byte has no `nextHome` in memory. */
function filterWrite(code: Code, wiring: Wiring, nextHome: Value): void {
  askFilters(code, "writeFilters", [homeOf(variable(0), wiring), variable(1), nextHome], (isNeeded) =>
    writeField(code, "isWriteFiltered", not(isNeeded)),
  );
}

/** Stores one byte of a write that has been filtered. */
export function emitPut(code: Code, wiring: Wiring): void {
  const [address, value] = [variable(0), variable(1)];
  code.if(not(entry(GUARDS, address, 1)), () => {
    const stores = code.hold(entry(STORES, address, 1));
    code.store(STORES, address, 1, add(stores, less(stores, 0xff)));
    code.store(RAM, address, 1, value);
    code.return();
  });
  const home = code.hold(homeOf(address, wiring));
  const guard = entry(GUARDS, home, 1);
  code.if(and(guard, Guard.writeWatched), () =>
    code.if(not(readField("isWriteFiltered")), () => code.call(FUNCTION.watchedWrite, home, value)),
  );
  code.if(and(guard, Guard.rom), () => code.return());
  code.if(and(guard, Guard.compiled), () => code.call(FUNCTION.codeOverwritten, home));
  code.store(RAM, home, 1, value);
  code.store(RAM, ADDRESSES, 1, entry(RAM, 0, 1));
}
