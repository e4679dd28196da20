import type { TestCalls } from "../../worker/test.ts";
import { connect } from "../host/connect.ts";

export const worker = connect<TestCalls>(
  new Worker(new URL("../../worker/test.ts", import.meta.url), { type: "module" }),
);
