/** A speaker that makes samples. It acts at once: mix up to the time of each change before making it. */
import { type Clip, SHORT_FADE, samplesIn } from "./clip.ts";
import type { Note, Speaker } from "./sequencer.ts";

class MixedNote implements Note {
  private readonly clip: Clip;
  private position = 0;
  private gain = 1;
  /** The gain that is lost with each sample. */
  private slope = 0;

  constructor(clip: Clip) {
    this.clip = clip;
  }

  fade(_time: number, seconds: number): void {
    this.slope = Math.max(this.slope, this.gain / samplesIn(seconds));
    // Nothing of it has been heard, so there is nothing to fade.
    if (this.position === 0 && seconds <= SHORT_FADE) this.gain = 0;
  }

  get ended(): boolean {
    return this.gain <= 0 || this.position === this.clip.samples.length;
  }

  addTo(mix: Float32Array, start: number, end: number): void {
    const { samples, loopStart } = this.clip;
    const { slope } = this;
    while (start < end && !this.ended) {
      let { gain, position } = this;
      const stop = start + Math.min(end - start, samples.length - position, Math.ceil(gain / slope));
      for (; start < stop; start++, position++, gain -= slope) mix[start]! += samples[position]! * gain;
      this.gain = gain;
      this.position = position === samples.length ? (loopStart ?? position) : position;
    }
  }
}

export class Mixer implements Speaker {
  private notes: MixedNote[] = [];
  private amplified = false;
  private gain = 0;

  start(clip: Clip): Note {
    const note = new MixedNote(clip);
    this.notes.push(note);
    return note;
  }

  amplify(on: boolean): void {
    this.amplified = on;
  }

  /** Fills part of `mix`, which holds zeros. Returns false if it has surely left them so. */
  mix(mix: Float32Array, start: number, end: number): boolean {
    const audible = this.notes.length > 0 && (this.amplified || this.gain > 0);
    for (const note of this.notes) note.addTo(mix, start, end);
    this.notes = this.notes.filter((note) => !note.ended);

    const [goal, step] = [Number(this.amplified), (this.amplified ? 1 : -1) / samplesIn(SHORT_FADE)];
    for (; start < end && this.gain !== goal; start++) {
      this.gain = Math.max(0, Math.min(1, this.gain + step));
      mix[start]! *= this.gain;
    }
    if (!this.amplified) mix.fill(0, start, end);
    return audible;
  }
}
