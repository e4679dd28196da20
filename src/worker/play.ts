import { transfer } from "comlink";
import type { Control, Program } from "../arcade/game.ts";
import { portraitOf } from "./portrait.ts";
import { type Moment, powerOn, replaceSession, Session, session } from "./session.ts";

const formats = () => import("../timeline/files.ts");

function moment(runAhead = 0): Moment {
  const now = session().moment(runAhead);
  return transfer(now, [now.picture.bits.buffer]);
}

/** What the Play view asks of the worker. */
export const playCalls = {
  powerOn(program: Program, switches: Record<string, string>, scores?: Uint8Array): void {
    replaceSession(new Session((options) => powerOn(program, switches, options), scores));
  },

  /** Which game a save or a replay is of. */
  async describe(text: string, fileName: string) {
    const { kind, set, crc32, program } = (await formats()).readRecording(text, fileName);
    return { kind, set, crc32, embedded: program !== undefined };
  },

  /** Opens a save or a replay, and gives the program that it runs. If it is refused, the game goes on. */
  async open(text: string, fileName: string, offered?: Program, scores?: Uint8Array): Promise<Program> {
    const { openRecording, readRecording } = await formats();
    replaceSession(new Session((options) => openRecording(readRecording(text, fileName), offered, options), scores));
    return session().program;
  },

  /** Of the session at the time of the call, whatever is loaded meanwhile. */
  async save() {
    const { program, timeline, arcade } = session();
    return { text: (await formats()).writeSave(program, timeline), picture: arcade.capture() };
  },

  async replay(): Promise<string> {
    const { program, timeline } = session();
    return (await formats()).writeReplay(program, timeline);
  },

  /** Takes the machine back from the debugger. */
  detach(): Moment {
    session().arcade.cpu.attach();
    session().arcade.onWatchdog = undefined;
    session().watch();
    return moment();
  },

  look: (): Moment => moment(),

  advance(frames: number, runAhead: number): Moment {
    session().advance(frames);
    return moment(runAhead);
  },

  rewind(frames: number): Moment {
    session().rewind(frames);
    return moment();
  },

  seek(frame: number): Moment & { arrived: boolean } {
    const arrived = session().seek(frame);
    return Object.assign(moment(), { arrived });
  },

  portraitOf,
  press: (control: Control, pressed: boolean): void => session().press(control, pressed),
  start: (players: 1 | 2): void => session().start(players),
  reset: (): void => session().reset(),
  switches: (): Record<string, string> => session().arcade.switches,
  setSwitch: (name: string, setting: string): void => session().timeline.apply({ switch: name, setting }),
};
