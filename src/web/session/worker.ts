import "../../worker/problems.ts";
import { wrap } from "comlink";
import { Problem } from "../../base/problem.ts";
import type { WorkerCalls } from "../../worker/worker.ts";
import { report } from "../ui/notices.tsx";

const thread = new Worker(new URL("../../worker/worker.ts", import.meta.url), { type: "module" });
thread.onerror = () =>
  report(new Problem("no-worker", "The emulator could not start.", "Check the connection, then reload the page."));

/** The thread that owns the running machine. */
export const worker = wrap<WorkerCalls>(thread);
