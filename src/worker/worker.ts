import "./problems.ts";
import { expose } from "comlink";
import { playCalls } from "./play.ts";

const calls = { ...playCalls };
export type WorkerCalls = typeof calls;

expose(calls);
