import type { Arcade } from "../arcade/arcade.ts";
import type { Control } from "../arcade/game.ts";
import { startSteps } from "../arcade/start.ts";

/** Most games look at their controls about once a frame, and at no fixed point in it. */
const TAP_FRAMES = 2;

/** What the player is pressing. They are heard at any time, and the machine takes them between frames. */
export class Hands {
  private readonly arcade: Arcade;
  private readonly held = new Set<Control>();
  /** For how many more frames each new press lasts, even if it is let go. */
  private readonly taps = new Map<Control, number>();
  private steps: ReturnType<typeof startSteps> = [];
  private readonly scripted = new Set<Control>();

  constructor(arcade: Arcade) {
    this.arcade = arcade;
  }

  press(control: Control, pressed: boolean): void {
    if (!pressed) return void this.held.delete(control);
    this.held.add(control);
    const { tapFrames = TAP_FRAMES, start } = this.arcade.game;
    this.taps.set(control, /^p\d/.test(control) ? tapFrames : start.holdFrames);
  }

  /** Inserts the coins that are lacking and presses a start button. */
  start(players: 1 | 2): void {
    if (this.steps.length === 0) this.steps = startSteps(this.arcade, players);
  }

  /** After a jump in time, only what is still held counts. */
  forgetTaps(): void {
    this.taps.clear();
    this.scripted.clear();
    this.steps = [];
  }

  /** The controls that are down during the next frame. */
  next(): Set<Control> {
    while (this.steps[0] && this.steps[0][0] <= this.arcade.frame) {
      const [, control, pressed] = this.steps.shift()!;
      this.scripted[pressed ? "add" : "delete"](control);
    }
    const down = [...this.held, ...this.taps.keys(), ...this.scripted];
    for (const [control, frames] of this.taps) {
      if (frames > 1) this.taps.set(control, frames - 1);
      else this.taps.delete(control);
    }
    return new Set(down.map((control) => this.wired(control)));
  }

  /** On an upright cabinet, two players take turns at one set of controls. */
  private wired(control: Control): Control {
    const { game, switches } = this.arcade;
    const ports = (switches.Cabinet === "Cocktail" && game.cocktailInputs) || game.inputs;
    return ports.some((port) => port.controls?.[control]) ? control : (control.replace("p2", "p1") as Control);
  }
}
