/** Runs `survey.asm` on every playable set's board. Noise stands in for the chips, so no game's ROM is needed. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { SETS } from "../../src/arcade/catalogue.ts";
import { gameOf } from "../../src/arcade/games/index.ts";
import { ROM_END } from "../../src/arcade/memory-map.ts";
import { controlsOf } from "../../src/arcade/panel.ts";
import { assemble } from "../../src/asm/assemble.ts";
import { regionOf } from "../../src/rom/known-chips.ts";
import { tracePath } from "../support/traces.ts";

const READY_FRAME = 230;

export const standIn = ({ name, size }) => createHash("shake128", { outputLength: size }).update(name).digest();

const source = readFileSync(tracePath("sets/survey.asm"), "utf8");
const images = [0, 1].map((READ_PORT_0) => assemble(source, { defines: { READ_PORT_0 } }).bytes);

function surveyOf(set, game, altered) {
  const image = images[game.board.protection ? 0 : 1];
  const program = { game, rom: new Uint8Array(ROM_END), colourProm: new Uint8Array(0x2000) };
  for (const [region, memory] of Object.entries({ maincpu: program.rom, proms: program.colourProm })) {
    const chips = set.chips.filter((chip) => chip.region === region);
    memory.set(regionOf(chips, chips.map(standIn)));
  }
  // MAME fills the empty sockets of this one set with FF, and those of the rest with 0.
  if (set.id === "sicv1") program.rom.fill(0xff, 0x0c00, 0x1400);
  program.rom.set(image);

  // MAME does not connect the tilt switch of Midway's own board.
  const controls = controlsOf(game).filter((control) => control !== "tilt" || game.id !== "invaders");
  const inputs = controls.flatMap((control, index) => [
    [READY_FRAME + 2 * index, control, true],
    [READY_FRAME + 2 * index + 1, control, false],
  ]);
  const unusual = ({ name, settings }) => [name, Object.keys(settings).findLast((setting) => settings[setting])];
  const dips = Object.fromEntries(altered ? game.switches.map(unusual) : []);
  const frames = READY_FRAME + 32;
  const pictures = Array.from({ length: altered ? 4 : 1 }, (_, index) => [READY_FRAME + index]);
  const scenario = { frames, every: frames, dips, inputs, pictures };
  return { name: altered ? `${set.id}, switched` : set.id, set, image, program, scenario };
}

/** One for each set as it left the factory. The first set of each design has another, with every switch moved. */
export function surveys() {
  const designs = new Set();
  return SETS.flatMap((set) => {
    const game = gameOf(set.id);
    if (!game) return [];
    const design = JSON.stringify([game.board, game.screen, game.inputs, game.switches]);
    const rounds = designs.has(design) ? [false] : [false, true];
    designs.add(design);
    return rounds.map((altered) => surveyOf(set, game, altered));
  });
}
