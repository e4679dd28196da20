import { Arcade, type ArcadeInput, type ArcadeOptions, type SoundEdge } from "../arcade/arcade.ts";
import { frameEnd, framesAt } from "../arcade/beam.ts";
import { CONTROLS, type Control, type Program, type SoundLine } from "../arcade/game.ts";
import type { Frame } from "../arcade/screen.ts";
import { Timeline } from "../timeline/timeline.ts";
import { Hands } from "./hands.ts";
import { ScoreKeeper } from "./high-scores.ts";

/** A seek runs at most this far before it answers: about a tenth of a second of work. */
const STAGE_FRAMES = 20_000;

/** All that the page needs to show and sound one moment. */
export interface Moment {
  readonly picture: Frame;
  /** The edges since the last `Moment`. */
  readonly sound: { edges: SoundEdge[]; cycle: number; sounding: SoundLine[] };
  /** In frames since power-on. */
  readonly time: { start: number; now: number; end: number };
  /** Whether a game is in progress, if that is known of this program. */
  readonly playing: boolean | undefined;
  /** Whether recorded inputs are at the controls. */
  readonly replaying: boolean;
  /** New high scores to store. */
  readonly scores: Uint8Array | undefined;
  /** The first undocumented opcode that the program ran. It is told once. */
  readonly undocumented: { address: number; opcode: number } | undefined;
}

export type Opened = { program: Program; arcade: Arcade; timeline: Timeline<ArcadeInput> };

export function powerOn(program: Program, switches: Record<string, string>, options?: ArcadeOptions): Opened {
  const arcade = new Arcade(program, options);
  for (const { name, settings } of program.game.switches) {
    if (Object.hasOwn(settings, switches[name] ?? "")) arcade.setSwitch(name, switches[name]!);
  }
  return { program, arcade, timeline: new Timeline(arcade) };
}

/** A game on its cabinet, with its past and its player. */
export class Session {
  readonly program: Program;
  readonly arcade: Arcade;
  readonly timeline: Timeline<ArcadeInput>;

  private readonly hands: Hands;
  private readonly keeper: ScoreKeeper | undefined;
  /** While the player has the controls, the recorded future lasts only until they do something else. */
  private live = false;
  private edges: SoundEdge[] = [];
  private scores: Moment["scores"];
  private undocumented: Moment["undocumented"];
  private metUndocumented = false;

  constructor(open: (options: ArcadeOptions) => Opened, keptScores?: Uint8Array) {
    const { program, arcade, timeline } = open({ undocumented: (opcode) => this.meet(opcode) });
    this.program = program;
    this.arcade = arcade;
    this.timeline = timeline;
    this.hands = new Hands(arcade);
    const { highScore } = program.game;
    this.keeper = highScore && new ScoreKeeper(arcade, highScore, keptScores);
    arcade.onSound = (edge) => {
      if (!timeline.silent) this.edges.push(edge);
    };
  }

  press(control: Control, pressed: boolean): void {
    this.hands.press(control, pressed);
    this.live ||= pressed;
  }

  start(players: 1 | 2): void {
    this.hands.start(players);
    this.live = true;
  }

  reset(): void {
    this.hands.forgetTaps();
    this.timeline.apply({ reset: true });
    this.keeper?.noteReset();
  }

  /** Gives the machine what the player is pressing, unless a recording is playing. Call it before each frame. */
  takeControls(): void {
    const { arcade, timeline } = this;
    this.live ||= timeline.now >= timeline.end;
    if (!this.live) return;
    const [down, wasDown] = [this.hands.next(), arcade.pressed];
    for (const control of CONTROLS) {
      const pressed = down.has(control);
      if (pressed !== wasDown.includes(control)) timeline.apply({ control, pressed });
    }
  }

  advance(frames: number): void {
    for (let frame = 0; frame < frames; frame++) {
      this.takeControls();
      if (this.live) this.scores = this.keeper?.tend(this.timeline) ?? this.scores;
      this.timeline.runUntil(frameEnd(this.arcade.frame + 1));
    }
  }

  /** Goes back, and leaves the controls with whoever has them. */
  rewind(frames: number): void {
    this.hands.forgetTaps();
    this.timeline.seek(frameEnd(this.arcade.frame - frames));
  }

  /**
   * Goes to a frame. From there the recording plays on, until the player presses something. The far end of a replay
   * has to be run to, so this may stop on the way, and says whether it arrived.
   */
  seek(frame: number): boolean {
    const { arcade, timeline } = this;
    const shortcut = framesAt(timeline.shortcut(({ cycles }) => cycles <= frameEnd(frame)));
    const stage = Math.min(frame, Math.max(shortcut, arcade.frame) + STAGE_FRAMES);
    this.rewind(arcade.frame - stage);
    this.watch();
    return stage === frame || arcade.frame < stage;
  }

  watch(): void {
    this.live = false;
  }

  /** With run-ahead, the picture is the one that many frames from now, if the controls stay as they are. */
  moment(runAhead = 0): Moment {
    const { arcade, timeline, edges, scores, undocumented } = this;
    this.edges = [];
    this.scores = this.undocumented = undefined;
    const capture = () => arcade.capture();
    const { playing } = arcade.game.start;
    return {
      picture: runAhead > 0 ? timeline.runAhead(frameEnd(arcade.frame + runAhead), capture) : capture(),
      sound: { edges, cycle: timeline.now, sounding: arcade.sounding },
      time: { start: framesAt(timeline.start), now: arcade.frame, end: framesAt(timeline.end) },
      playing: playing === undefined ? undefined : arcade.cpu.peek(playing) !== 0,
      replaying: !this.live && timeline.now < timeline.end,
      scores,
      undocumented,
    };
  }

  private meet(opcode: number): void {
    if (!this.metUndocumented) this.undocumented = { address: this.arcade.cpu.pc, opcode };
    this.metUndocumented = true;
  }
}

let current: Session | undefined;

/** The session that Play and Debug share. Loading a game or a save replaces it. */
export const session = (): Session => current!;

export function replaceSession(next: Session): void {
  current = next;
}
