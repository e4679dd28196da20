import { type TransferHandler, transferHandlers } from "comlink";
import { Problem } from "../base/problem.ts";

type Thrown = { value: unknown };
type Carried = { problem: [code: string, message: string, remedy: string] } | { other: unknown };

// Comlink keeps only a thrown error's name, message and stack. Import this file on both sides of a worker.
const plain = transferHandlers.get("throw") as TransferHandler<Thrown, unknown>;

transferHandlers.set("throw", {
  canHandle: plain.canHandle,
  serialize(thrown): [Carried, Transferable[]] {
    const { value } = thrown;
    if (value instanceof Problem) return [{ problem: [value.code, value.message, value.remedy] }, []];
    return [{ other: plain.serialize(thrown)[0] }, []];
  },
  deserialize(carried) {
    if ("problem" in carried) throw new Problem(...carried.problem);
    return plain.deserialize(carried.other);
  },
} as TransferHandler<Thrown, Carried>);
