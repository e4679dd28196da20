export const SAMPLE_RATE = 48_000;

/** The shortest fade that makes no click, in seconds. */
export const SHORT_FADE = 0.005;

/** One sound, and how it answers to its line. Every clip starts when its line goes on. */
export interface Clip {
  /** Mono, at `SAMPLE_RATE`. */
  readonly samples: Float32Array<ArrayBuffer>;
  /** On reaching its end it goes back to this sample. */
  readonly loopStart?: number;
  /** The seconds over which it fades when its line goes off. Without this it plays to its end. */
  readonly release?: number;
}

export const samplesIn = (seconds: number): number => Math.round(seconds * SAMPLE_RATE);

/** Rises in a straight line from 0 at time 0 to 1 at `length`. */
export const ramp = (time: number, length: number): number => Math.max(0, Math.min(1, time / length));
