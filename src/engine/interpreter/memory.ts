/** The interpreter's loads and stores: the one place that deals with mirrors, ROM, watches and compiled bytes. */
import {
  add,
  and,
  byte,
  entry,
  highByte,
  less,
  not,
  or,
  shl,
  shr,
  type Value,
  variable,
  word,
} from "../../cpu/value.ts";
import { ADDRESSES, GUARDS, Guard, HOMES, RAM, STORES } from "../layout.ts";
import type { FilterList } from "../probe.ts";
import { readField } from "../translation.ts";
import type { Code } from "../wasm/code.ts";
import type { Wiring } from "../wiring.ts";
import { FUNCTION, NO_ADDRESS, TABLE_SIGNATURE } from "./functions.ts";

export function homeOf(address: Value, { memory }: Wiring): Value {
  if (!memory) return address;
  return typeof address === "number" ? memory.home(address) : entry(HOMES, shl(address, 1), 2);
}

export function ifFiltersPass(code: Code, list: FilterList, args: Value[], then: () => void): void {
  code.block((refused) => {
    code.if(readField(list), () => {
      code.callFromTable(readField(list), TABLE_SIGNATURE.filter, args);
      code.if(not(code.result()), () => code.branch(refused));
    });
    then();
  });
}

export function emitLoad(code: Code, wiring: Wiring): void {
  const home = code.hold(homeOf(variable(0), wiring));
  const value = code.hold(entry(RAM, home, 1));
  code.if(and(entry(GUARDS, home, 1), Guard.readWatched), () => code.call(FUNCTION.watchedRead, home, value));
  code.return(value);
}

export function emitStore(code: Code, wiring: Wiring): void {
  emitWatch(code, wiring, [variable(0)]);
  emitPut(code, wiring);
}

export function emitStoreWord(code: Code, wiring: Wiring): void {
  emitWatch(code, wiring, [variable(0), word(add(variable(0), 1))]);
  emitEachByte(code, FUNCTION.put, variable(0), variable(1));
}

export function emitEachByte(code: Code, store: number, address: Value, value: Value): void {
  code.call(store, address, byte(value));
  code.call(store, word(add(address, 1)), highByte(value));
}

/** Tells the probe of a write's bytes, before any is stored. */
function emitWatch(code: Code, wiring: Wiring, addresses: Value[]): void {
  const value = variable(1);
  const homes = addresses.map((address) => homeOf(address, wiring));
  const watched = homes.map((home) => and(entry(GUARDS, home, 1), Guard.writeWatched));
  code.if(watched.reduce(or), () =>
    ifFiltersPass(code, "writeFilters", [homes[0]!, value, homes[1] ?? NO_ADDRESS], () => {
      for (const [index, home] of homes.entries()) {
        code.if(watched[index]!, () => code.call(FUNCTION.watchedWrite, home, byte(shr(value, 8 * index))));
      }
    }),
  );
}

/** Stores a byte of which the probe has been told. */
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
  code.if(and(guard, Guard.rom), () => code.return());
  code.if(and(guard, Guard.compiled), () => code.call(FUNCTION.codeOverwritten, home));
  code.store(RAM, home, 1, value);
  code.store(RAM, ADDRESSES, 1, entry(RAM, 0, 1));
}
