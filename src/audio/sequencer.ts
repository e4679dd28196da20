/** The rules by which sound lines start and stop clips, for the page and for WAV files alike. Times are in seconds. */
import type { SoundLine, Voice } from "../arcade/game.ts";
import { type Clip, SHORT_FADE } from "./clip.ts";

/** A clip that is playing. */
export interface Note {
  /** Fades it to nothing in a straight line. A second, shorter fade may overtake the first. */
  fade(time: number, seconds: number): void;
}

export interface Speaker {
  start(clip: Clip, time: number): Note;
  /** Fades everything in or out over `SHORT_FADE`. It begins off. */
  amplify(on: boolean, time: number): void;
}

export class Sequencer {
  private readonly speaker: Speaker;
  private readonly clipOf: (voice: Voice) => Clip;
  private readonly playing = new Map<Voice, { note: Note; release: number | undefined }>();

  constructor(speaker: Speaker, clipOf: (voice: Voice) => Clip) {
    this.speaker = speaker;
    this.clipOf = clipOf;
  }

  /** Takes up lines that went on earlier. Only a sound that lasts as long as its line is still to be heard. */
  resume(lines: Iterable<SoundLine>, time: number): void {
    for (const line of lines) {
      if (line === "amplifier" || this.clipOf(line).loopStart !== undefined) this.hear(line, true, time);
    }
  }

  hear(line: SoundLine, on: boolean, time: number): void {
    if (line === "amplifier") this.speaker.amplify(on, time);
    else if (on) this.start(line, time);
    else this.release(line, time);
  }

  /** Cuts every sound short. */
  stop(time: number): void {
    for (const { note } of this.playing.values()) note.fade(time, SHORT_FADE);
    this.playing.clear();
  }

  private start(voice: Voice, time: number): void {
    const clip = this.clipOf(voice);
    // There is one circuit for each sound.
    this.playing.get(voice)?.note.fade(time, SHORT_FADE);
    this.playing.set(voice, { note: this.speaker.start(clip, time), release: clip.release });
  }

  private release(voice: Voice, time: number): void {
    const playing = this.playing.get(voice);
    if (playing?.release === undefined) return;
    playing.note.fade(time, playing.release);
    playing.release = undefined;
  }
}
