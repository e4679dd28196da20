import { Problem } from "../base/problem.ts";
import { Latch } from "./circuits.ts";
import { CONTROLS, type Control, type Game, type Switch } from "./game.ts";

/** The switch that says which cabinet the board is in. */
export const CABINET: Switch = { name: "Cabinet", settings: { Upright: 0, Cocktail: 1 } };

/** The name of the setting that inverts these bits. */
const settingOf = ({ settings }: Switch, bits: number): string | undefined =>
  Object.keys(settings).find((setting) => settings[setting] === bits);

/** The controls that do something in a game, on either cabinet. */
export function controlsOf({ inputs, cocktailInputs = [] }: Game): Control[] {
  return CONTROLS.filter((control) => [...inputs, ...cocktailInputs].some((port) => port.controls?.[control]));
}

/** Finds a name as people type it, in any letter case. */
function choose(names: readonly string[], wanted: string, code: string, complaint: string): number {
  const index = names.findIndex((name) => name.toLowerCase() === String(wanted).toLowerCase());
  if (index < 0) throw new Problem(code, `${complaint} "${wanted}".`, `Use one of these: ${names.join(", ")}.`);
  return index;
}

const stateName = ({ name }: Switch): string => `switch ${name}`;

/** The controls and the DIP switches. It keeps the input ports' latches up to date with them. */
export class Panel {
  private readonly game: Game;
  private readonly latches: Int32Array;
  /** A bit for each of `CONTROLS`. */
  private held = 0;
  /** For each of the game's switches, the bits that it now inverts. */
  private inverted: number[];
  /** Whether the switch says that the board sits in an upright cabinet, which leaves the flip line unconnected. */
  upright = false;

  constructor(game: Game, latches: Int32Array) {
    this.game = game;
    this.latches = latches;
    this.inverted = game.switches.map(() => 0);
    this.update();
  }

  get pressed(): Control[] {
    return CONTROLS.filter((_, index) => (this.held >> index) & 1);
  }

  get settings(): Record<string, string> {
    return Object.fromEntries(
      this.game.switches.map((dip, index) => [dip.name, settingOf(dip, this.inverted[index]!) ?? ""]),
    );
  }

  press(control: Control, pressed: boolean): void {
    const known = CONTROLS.indexOf(control);
    const bit = 1 << (known < 0 ? choose(CONTROLS, control, "unknown-control", "There is no control called") : known);
    this.held = pressed ? this.held | bit : this.held & ~bit;
    this.update();
  }

  set(name: string, setting: string): void {
    const { switches, title } = this.game;
    const names = switches.map((dip) => dip.name);
    const index = choose(names, name, "unknown-switch", `${title} has no switch called`);
    const { settings } = switches[index]!;
    const chosen = choose(Object.keys(settings), setting, "unknown-setting", `The switch ${name} has no setting`);
    this.inverted[index] = Object.values(settings)[chosen]!;
    this.update();
  }

  save(state: Record<string, unknown>): void {
    state.controls = this.held;
    for (const [index, dip] of this.game.switches.entries()) state[stateName(dip)] = this.inverted[index];
  }

  restore(state: Readonly<Record<string, unknown>>): void {
    this.held = Number(state.controls) | 0;
    this.inverted = this.game.switches.map((dip) => Number(state[stateName(dip)]) & 0xff);
    this.update();
  }

  private update(): void {
    const { game, held, inverted, latches } = this;
    this.upright = game.switches.some(
      (dip, index) => dip.name === CABINET.name && dip.settings.Upright === inverted[index],
    );
    const ports = this.upright ? game.inputs : (game.cocktailInputs ?? game.inputs);
    ports.forEach(({ idle, controls }, port) => {
      let byte = 0;
      for (let index = 0; held >>> index && index < CONTROLS.length; index++) {
        if ((held >> index) & 1) byte |= controls?.[CONTROLS[index]!] ?? 0;
      }
      latches[Latch.inputs0 + port] = idle ^ byte;
    });
    game.switches.forEach(({ port }, index) => {
      if (port !== undefined) latches[Latch.inputs0 + port]! ^= inverted[index]!;
    });
  }
}
