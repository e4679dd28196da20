/** Drives the worker from the display's clock, and hands each moment to the picture and the sound. */
import { batch, effect, signal } from "@preact/signals";
import type { Moment } from "../../worker/session.ts";
import { held } from "../input/controls.ts";
import { autosave, current, isChanging, keepScores } from "../session/game.ts";
import { onEachDisplayFrame, Pacer } from "../session/pacer.ts";
import { worker } from "../session/worker.ts";
import { player } from "../sound/player.ts";
import { notify } from "../ui/notices.tsx";
import { muted, runAhead, volume } from "./preferences.ts";

export const SPEEDS = [0.25, 0.5, 1, 2, 4];
const FAST_FORWARD = 4;
const SLOW_MOTION = 0.25;
/** Rewind starts gently and doubles its speed this often, so that an hour is only some seconds away. */
const REWIND_DOUBLING_MS = 1500;
const AUTOSAVE_MS = 2000;
/** While the game runs, the scrubber need not move on every frame. */
const CLOCK_MS = 200;

export const paused = signal(false);
/** Paused because a game in progress was resumed. Any control carries on. */
export const welcoming = signal(false);
/** How many things, such as a dialog or a finger on the scrubber, are holding the game still. */
export const holds = signal(0);
export const speed = signal(1);

export const picture = signal<{ frame: Moment["picture"]; number: number }>();
export const time = signal<Moment["time"]>({ start: 0, now: 0, end: 0 });
export const playing = signal<boolean | undefined>(false);
export const replaying = signal(false);
/** On the way to a far part of a replay. */
export const seeking = signal(false);

let inFlight = 0;
let clockShownAt = 0;
let unsaved = false;

async function show(request: Promise<Moment>, audibleAt?: number): Promise<void> {
  inFlight++;
  const moment = await request.finally(() => inFlight--);
  if (isChanging()) return;
  if (audibleAt && isRunning()) player.play(moment.sound, audibleAt);
  else player.silence();
  batch(() => {
    picture.value = { frame: moment.picture, number: moment.time.now };
    playing.value = moment.playing;
    replaying.value = moment.replaying;
    if (audibleAt && isRunning() && performance.now() - clockShownAt < CLOCK_MS) return;
    clockShownAt = performance.now();
    time.value = moment.time;
  });
  if (moment.scores) void keepScores(moment.scores);
  if (moment.undocumented && current.peek()!.program.game.id === "unknown") {
    const { z80Notice } = await import("../../rom/z80-notice.ts");
    notify(z80Notice(moment.undocumented.address, moment.undocumented.opcode));
  }
}

let attached = false;
const isRunning = (): boolean => attached && !paused.value && holds.value === 0 && !document.hidden;

function change(request: Promise<Moment>, audibleAt?: number): Promise<void> {
  unsaved = true;
  return show(request, audibleAt);
}

export function setPaused(value: boolean): void {
  batch(() => {
    paused.value = value;
    welcoming.value = false;
  });
}

export function stepFrame(direction: 1 | -1): Promise<void> {
  setPaused(true);
  return change(direction > 0 ? worker.advance(1, 0) : worker.rewind(1));
}

let seekTarget: number | undefined;

/** A drag asks faster than the worker may answer, so only the latest place is sought. Leaving the game ends it. */
export async function seek(frame: number): Promise<void> {
  const isSeeking = seekTarget !== undefined;
  seekTarget = frame;
  if (isSeeking) return;
  let sought: number;
  do {
    sought = seekTarget;
    const stage = worker.seek(sought);
    await change(stage);
    seeking.value = !(await stage).arrived;
  } while ((seeking.peek() || sought !== seekTarget) && attached && !isChanging());
  seekTarget = undefined;
  seeking.value = false;
}

const pacer = new Pacer();
let rewindingSince: number | undefined;

function presentSpeed(): number {
  if (held.peek().has("fastForward")) return FAST_FORWARD;
  return held.peek().has("slowMotion") ? SLOW_MOTION : speed.peek();
}

function tick(now: number): void {
  const rewinding = held.peek().has("rewind");
  rewindingSince = rewinding ? (rewindingSince ?? now) : undefined;
  const isStill = !current.peek() || isChanging() || !(isRunning() || rewinding);
  if (isStill) pacer.rest();
  if (isStill || inFlight > 0) return;

  if (rewinding) {
    const frames = pacer.framesDue(now, 2 ** Math.min((now - rewindingSince!) / REWIND_DOUBLING_MS, 10));
    if (frames > 0) void change(worker.rewind(frames));
    return;
  }
  const rate = presentSpeed();
  const frames = pacer.framesDue(now, rate);
  if (frames > 0) void change(worker.advance(frames, runAhead.value), rate);
}

function saveIfChanged(): void {
  if (unsaved) void autosave();
  unsaved = false;
}

function settle(): void {
  pacer.rest();
  if (isRunning()) return;
  player.silence();
  saveIfChanged();
  // The scrubber lags a little, and the picture may have run ahead.
  if (current.peek()) void show(worker.look());
}

let greeted: unknown;

/** Shows a session's first picture. A game that was in progress waits for its player. */
async function greet(loaded: NonNullable<typeof current.value>): Promise<void> {
  const isNew = loaded !== greeted;
  greeted = loaded;
  await change(worker.detach());
  if (!isNew) return;
  const waits = loaded.resumed && playing.peek() !== false;
  setPaused(waits);
  welcoming.value = waits;
}

/** Runs the game until the returned function is called. */
export function runTransport(): () => void {
  attached = true;
  const stop = new AbortController();
  onEachDisplayFrame(tick, stop.signal);
  const timer = setInterval(saveIfChanged, AUTOSAVE_MS);
  document.addEventListener("visibilitychange", settle, stop);
  const effects = [
    effect(settle),
    effect(() => void (current.value && greet(current.value))),
    effect(() => {
      player.volume = muted.value ? 0 : volume.value;
    }),
  ];
  return () => {
    attached = false;
    stop.abort();
    clearInterval(timer);
    for (const dispose of effects) dispose();
    settle();
  };
}
