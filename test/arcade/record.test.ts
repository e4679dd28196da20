/** With RECORD=1 and MAME 0.251 on the path, writes the fixtures afresh. `test/fixtures/traces/README.md` says more. */
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { gameOf } from "../../src/arcade/games/index.ts";
import { screenSize } from "../../src/arcade/screen.ts";
import { scratchFolder } from "../support/cli.ts";
import { dump } from "../support/dumps.ts";
import { readTrace, tracePath } from "../support/traces.ts";
import { GAME_TRACES } from "./game-traces.ts";
import { standIn, surveys } from "./survey.ts";

function recordInMame(set: string, roms: string, scenario: string) {
  const folder = scratchFolder();
  const { width, height } = screenSize(gameOf(set).screen);
  const flags = `-noreadconfig -video none -sound none -nothrottle -skip_gameinfo -autoboot_delay 0
    -snapview auto -snapsize ${width}x${height} -nosnapbilinear -nokeepaspect`.split(/\s+/);
  const paths = ["-rompath", roms, "-cfg_directory", folder, "-autoboot_script", resolve(tracePath("record.lua"))];
  const env = { ...process.env, SDL_VIDEODRIVER: "dummy", SCENARIO: resolve(scenario), TRACE: "trace.json" };
  const { stderr } = spawnSync("mame", [set, ...flags, ...paths], { cwd: folder, env, encoding: "utf8" });
  expect(stderr).not.toContain("record.lua");
  return readFileSync(join(folder, "trace.json"), "utf8");
}

describe.runIf(process.env.RECORD)("MAME records", { timeout: 120_000 }, () => {
  test.for(GAME_TRACES)("the trace $name", ({ name, set, zip }, context) => {
    writeFileSync(tracePath(name), recordInMame(set, dirname(dump(context, zip)), tracePath(name)));
  });

  test.for(surveys())("the survey of $name", ({ name, set, image, scenario }) => {
    const folder = scratchFolder();
    mkdirSync(join(folder, set.id));
    for (const chip of set.chips) writeFileSync(join(folder, set.id, chip.name), standIn(chip));
    writeFileSync(join(folder, "image"), image);
    writeFileSync(join(folder, "scenario"), JSON.stringify({ ...scenario, image: join(folder, "image") }));
    const { ram, pictures } = JSON.parse(recordInMame(set.id, folder, join(folder, "scenario")));
    const all = { ...readTrace("sets/survey.json"), [name]: [...ram, ...pictures.map(([, crc]) => crc)] };
    writeFileSync(tracePath("sets/survey.json"), `${JSON.stringify(all).replaceAll("],", "],\n")}\n`);
  });
});
