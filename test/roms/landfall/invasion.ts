import { Cabinet, switchOn, WIDTH } from "./cabinet.ts";

export const EDITIONS = ["landfall", "landfall-moonbase", "landfall-siege"] as const;
export const [CLASSIC, MOONBASE, SIEGE] = EDITIONS;

const COLUMNS = 11;
const ROWS = 5;
export const CANNON_Y = 24;
export const BUNKER_Y = 48;
export const SAUCER_Y = 208;
export const BUNKER_XS = [28, 76, 124, 172];

const signed = (byte: number) => (byte << 24) >> 24;

/** Classic, Moonbase or Siege. What it sees comes from the screen; `state` is from RAM, for bots and for setting up. */
export class Invasion extends Cabinet {
  /** Every whole alien on the screen, by the left of its 12-pixel box. Kind 0 is the small one. */
  aliens() {
    const pictures = Array.from({ length: 6 }, (_, index) => this.bytes("AlienArt", 12, 16 * index + 2));
    const found = [];
    for (let y = 184; y >= CANNON_Y; y -= 8) {
      for (let x = 0; x < WIDTH; x += 2) {
        const index = pictures.findIndex((picture) => this.shows(picture, x, y));
        if (index >= 0) found.push({ x, y, kind: index >> 1, pose: index & 1 });
      }
    }
    return found;
  }

  /** Every bomb in the clear, with the shape that it has. */
  bombs() {
    const found = [];
    for (const look of ["BoltArt", "BlobArt"] as const) {
      for (const pose of [0, 3]) {
        const picture = [0, ...this.bytes(look, 3, pose), 0];
        for (let x = 8; x < WIDTH - 8; x++) {
          for (let y = CANNON_Y; y < 184; y++) if (this.shows(picture, x - 1, y)) found.push({ x, y, look });
        }
      }
    }
    return found;
  }

  /** The heights of the shots in a column. */
  shots(x: number) {
    return Array.from({ length: 184 }, (_, y) => y + 32).filter((y) => (this.column(x, y - 1) & 0x3f) === 0x1e);
  }

  /** The x of the cannon's left side. */
  cannon() {
    return this.find(this.bytes("CannonArt", 13, 1), CANNON_Y);
  }

  /** The x of the saucer, while all of it shows. */
  saucer() {
    return this.find(this.bytes("SaucerArt", 16, 1), SAUCER_Y) ?? this.find(this.bytes("SaucerArt", 16, 19), SAUCER_Y);
  }

  score() {
    return Number(/^SCORE (\d{6})/.exec(this.text(240, 0, 96))?.[1]);
  }

  spares() {
    const picture = this.bytes("SpareArt", 9);
    return Array.from({ length: 100 }, (_, x) => x).filter((x) => this.shows(picture, x, 0)).length;
  }

  /** The lit pixels of a bunker, counting from the left. */
  bunker(index: number) {
    return this.count(BUNKER_XS[index]!, BUNKER_Y, 24, 16);
  }

  private find(picture: number[], y: number) {
    for (let x = 0; x < WIDTH; x++) if (this.shows(picture, x, y)) return x;
    return undefined;
  }

  get fighting() {
    return this.byte("Fighting") !== 0;
  }

  get state() {
    const [formationY, formationX, stepY, stepX, heading] = this.bytes("FormationY", 5) as number[];
    const [alive, unmoved] = [this.bytes("Alive", COLUMNS), this.bytes("Unmoved", COLUMNS)];
    const aliens = [];
    for (let column = 0; column < COLUMNS; column++) {
      for (let row = 0; row < ROWS; row++) {
        if (!((alive[column]! >> row) & 1)) continue;
        const behind = (unmoved[column]! >> row) & 1;
        const x = (formationX! + 16 * column - behind * stepX!) & 0xff;
        aliens.push({ column, row, x, y: (formationY! - 16 * row - behind * stepY!) & 0xff });
      }
    }
    const bombs = Array.from({ length: this.at("MOST_BOMBS") }, (_, slot) => this.bytes("Bombs", 3, 3 * slot))
      .map(([y, x, kind]) => ({ x: x!, y: y!, speed: this.at(kind! & 1 ? "BLOB_SPEED" : "BOLT_SPEED") / 2 }))
      .filter(({ y }) => y > 0);
    return { aliens, bombs, heading: signed(heading!) };
  }

  /** Starts a game, and runs until the fight begins. */
  start(button: "p1Fire" | "start1" | "start2" = "start1") {
    this.run(5);
    this.tap(button);
    this.until(() => this.byte("SparesShown") > 0 && this.fighting);
    return this;
  }

  /** Keeps these timers from running out, and lets the others go. */
  stall(...timers: ("BombTimer" | "SaucerTimer" | "StepAge")[]) {
    this.eachFrame = () => {
      for (const timer of timers) this.poke(timer, timer === "StepAge" ? 3 : 100);
    };
    return this;
  }

  /** Takes away the aliens that fail a test. */
  keepOnly(keep: (alien: { column: number; row: number }) => boolean) {
    for (const { column, row, x, y } of this.state.aliens.filter((alien) => !keep(alien))) {
      for (const table of ["Alive", "Unmoved"]) {
        this.poke(this.at(table) + column, this.byte(table, column) & ~(1 << row));
      }
      this.poke("AliensLeft", this.byte("AliensLeft") - 1);
      for (let dx = 0; dx < 12; dx++) this.poke(0x2400 + (x + dx) * 32 + y / 8, 0);
    }
    return this;
  }

  /** Lets a bomb fall with its middle at x. */
  dropBomb(x: number, y: number, look: "BOLT" | "BLOB" = "BOLT") {
    this.poke("Bombs", y, x - 1, this.at(look) | this.at("UNDRAWN"));
  }

  /** Steers the barrel to x. */
  moveTo(x: number) {
    const offset = () => this.byte("CannonX") + 6 - x;
    this.hold(offset() < 0 ? "p1Right" : "p1Left");
    this.until(() => offset() === 0);
    this.hold();
  }

  /** Fires once the cannon is ready, and runs until the shot has ended. */
  shoot() {
    this.hold("p1Fire");
    this.until(() => this.byte("ShotY"));
    this.hold();
    this.until(() => !this.byte("ShotY"));
  }
}

export const open = async (id: string) => new Invasion(await switchOn(id));

/** A game just begun, with no bombs and no saucer. */
export const quietGame = async (id: string) => (await open(id)).stall("BombTimer", "SaucerTimer").start();
