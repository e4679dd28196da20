import { type ReadonlySignal, signal } from "@preact/signals";
import { X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { Problem } from "../../base/problem.ts";
import { Button } from "./button.tsx";

interface Notice {
  readonly message: string;
  readonly detail?: string;
  readonly bad?: boolean;
  readonly action?: { label: string; run(): unknown };
  /** The share of some work that is done, from 0 to 1. */
  readonly progress?: ReadonlySignal<number>;
}

const MOST_SHOWN = 4;
/** Work that ends sooner needs no notice. */
const PATIENCE_MS = 300;
const notices = signal<Notice[]>([]);
const stages = signal<object[]>([]);

function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

function show(notice: Notice): void {
  withdraw(notice.message);
  notices.value = [...notices.peek(), notice].slice(-MOST_SHOWN);
}

/** Tells the user something, for as long as it takes to read. One with an action stays until it is dismissed. */
export function notify(message: string, action?: Notice["action"]): void {
  const notice = { message, action };
  show(notice);
  if (!action) setTimeout(() => dismiss(notice), 2000 + 70 * message.length);
}

/** Tells the user what is going on, for as long as some slow work lasts. */
export function notifyDuring<T>(
  message: string,
  work: Promise<T>,
  more?: Pick<Notice, "action" | "progress">,
): Promise<T> {
  const notice = { message, ...more };
  const timer = setTimeout(() => show(notice), PATIENCE_MS);
  return work.finally(() => {
    clearTimeout(timer);
    dismiss(notice);
  });
}

/** Takes down a notice that no longer holds. */
export function withdraw(message: string | undefined): void {
  notices.value = notices.peek().filter((notice) => notice.message !== message);
}

/** Shows an error until it is dismissed. Errors that nothing catches come here by themselves. */
export function report(error: unknown): void {
  if (error instanceof Problem) show({ message: error.message, detail: error.remedy, bad: true });
  else show({ message: "Arcade80 met a fault of its own.", detail: String(error), bad: true });
}

/** A modal dialog makes the rest of the page inert, so notices move into the topmost one. */
export function useNoticeStage(): object {
  const stage = useRef(null);
  useEffect(() => {
    stages.value = [...stages.value, stage];
    return () => {
      stages.value = stages.value.filter((other) => other !== stage);
    };
  }, []);
  return stage;
}

export function Notices({ stage }: { stage?: object }) {
  if (stages.value.at(-1) !== stage) return null;
  return (
    <div class="notices" role="status">
      {notices.value.map((notice) => (
        <div key={notice.message} class={notice.bad ? "notice bad" : "notice"}>
          <div>
            <p>{notice.message}</p>
            {notice.detail && <p class="muted">{notice.detail}</p>}
            {notice.progress && <progress aria-label={notice.message} value={notice.progress} />}
          </div>
          {notice.action && (
            <Button
              kind="primary"
              onClick={() => {
                dismiss(notice);
                notice.action!.run();
              }}
            >
              {notice.action.label}
            </Button>
          )}
          <Button kind="quiet" icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
