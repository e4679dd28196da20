import { Cabinet, switchOn } from "../cabinet.ts";

export const KINDS = [
  "burst",
  "blast",
  "spark",
  "points",
  "distant_saucer",
  "diver",
  "near_saucer",
  "capsule",
] as const;
export const POWER_UPS = ["shield", "rapid", "double", "freeze"] as const;
const CHEAT = ["Left", "Left", "Right", "Right", "Left", "Right", "Left", "Right"] as const;
const NONE = 0xff;

/** Where a thing is: its middle column, and its bottom. */
export interface Spot {
  x: number;
  y: number;
}

const signed = (value: number, bits = 8) => (value << (32 - bits)) >> (32 - bits);

/** Deep Space, with its variables read as things on the field. */
export class DeepSpace extends Cabinet {
  private readonly known = new Map<string | number, number>();
  private stepping = false;

  /** Lets `step` work. A monitor takes its place. */
  allowSteps() {
    this.arcade.cpu.attach({ breakpoints: [this.at("FightFrame")], onBreakpoint: () => this.stepping });
    return this;
  }

  override at(place: string | number) {
    if (!this.known.has(place)) this.known.set(place, super.at(place));
    return this.known.get(place)!;
  }

  word(place: string | number, offset = 0) {
    return this.byte(place, offset) | (this.byte(place, offset + 1) << 8);
  }

  get score() {
    return Number(Buffer.from(this.bytes("Score", 3).reverse()).toString("hex"));
  }

  get level() {
    return this.byte("Level");
  }

  get alive() {
    return this.byte("ShipAlive") !== 0;
  }

  get ship() {
    return { x: this.byte("ShipSpot", 1), y: this.byte("ShipSpot"), picture: this.word("ShipPicture") };
  }

  get boss() {
    return { x: this.byte("BossSpot", 1), y: this.byte("BossSpot"), picture: this.word("BossPicture") };
  }

  get aliens() {
    const aliens = [];
    const [stepX, stepY] = [signed(this.byte("StepX")), signed(this.byte("StepY"))];
    for (let column = 0; column < 11; column++) {
      const [alive, unmoved] = [this.byte("Alive", column), this.byte("Unmoved", column)];
      for (let row = 0; alive >> row; row++) {
        if (!((alive >> row) & 1)) continue;
        const late = (unmoved >> row) & 1;
        const x = (this.byte("FormationX") + 16 * column + 5 - late * stepX) & 0xff;
        const y = this.byte("FormationY") - 16 * row - late * stepY;
        const look = 2 * Math.ceil(row / 2) + ((this.byte("Pose") ^ late) & 1);
        aliens.push({ column, row, x, y, picture: this.at("Aliens") + look * this.at("PICTURE_BYTES") });
      }
    }
    return aliens;
  }

  get shots() {
    return this.slots("Shots", "MOST_SHOTS", "SHOT_BYTES")
      .filter((slot) => this.byte(slot, 4))
      .map((slot) => this.word(slot, 1) - this.at("VIDEO_RAM"))
      .map((offset) => ({ x: offset >> 5, y: (offset & 31) * 8 }));
  }

  get bombs() {
    return this.slots("Bombs", "MOST_BOMBS", "BOMB_BYTES")
      .filter((slot) => this.byte(slot) !== this.at("SPENT"))
      .map((slot) => ({
        slot,
        x: this.byte(slot, 2),
        y: this.byte(slot),
        drift: signed(this.word(slot, 3), 16) / 256,
        look: this.byte(slot, 5) === this.at("BOLT") ? "bolt" : "orb",
        shown: this.byte(slot, 9) !== 0,
      }));
  }

  actors(...kinds: (typeof KINDS)[number][]) {
    return this.slots("Actors", "MOST_ACTORS", "ACTOR_BYTES")
      .map((slot) => ({
        slot,
        kind: KINDS[this.byte(slot, 1)]!,
        x: this.byte(slot, 3),
        y: this.byte(slot, 2),
        picture: this.word(slot, 4),
        gift: this.byte(slot, 7),
        drift: signed(this.byte(slot, 10)) / 16,
      }))
      .filter(({ kind }) => kinds.length === 0 || kinds.includes(kind));
  }

  /** The pixels that a picture lights when it stands at a spot. */
  pixels({ picture, x, y }: Spot & { picture: number }): Spot[] {
    const [width, , tall] = this.bytes(picture, 3) as [number, number, number];
    return this.bytes(this.word(picture, 3), width * tall).flatMap((byte, index) =>
      [0, 1, 2, 3, 4, 5, 6, 7]
        .filter((bit) => (byte >> bit) & 1)
        .map((bit) => ({ x: x - (width >> 1) + Math.floor(index / tall), y: y + 8 * (index % tall) + bit })),
    );
  }

  /** Runs to the start of the next frame of fighting, when the screen shows just what the variables say. */
  step(frames = 1) {
    const { arcade } = this;
    for (let frame = 0; frame < frames; frame++) {
      this.eachFrame();
      arcade.runUntil(arcade.cpu.cycles + 1);
      this.stepping = true;
      const missed = arcade.runFrames(1000);
      this.stepping = false;
      if (missed) throw new Error("There is no more fighting");
    }
  }

  /** As `until`, in frames of fighting. */
  stepUntil(done: () => unknown, limit = 3000) {
    for (let frames = 0; frames <= limit; frames++, this.step()) if (done()) return frames;
    throw new Error(`After ${limit} frames, still not: ${done}`);
  }

  enterCheat() {
    this.run(60);
    for (const direction of CHEAT) {
      this.tap(`p1${direction}`);
      this.run(5);
    }
  }

  /** Starts a game at a level, and runs until its fighting begins. */
  start(level = 1, button: "start1" | "start2" = "start1") {
    this.run(Math.max(5 - this.frame, 0));
    this.tap(button);
    this.until(() => this.byte("Playing") && this.byte("Lives") && this.level === 0 && this.byte("PlayerNumber") === 0);
    this.run(3);
    this.poke("Level", level - 1);
    this.step();
    return this;
  }

  /** Stops these things from happening in this level. */
  stop(...timers: ("March" | "Fire" | "Saucer" | "Dive" | "Attack")[]) {
    for (const timer of timers) this.poke(`${timer}Timer`, 0, 0);
    return this;
  }

  /** Has a timer go off once, in the next frame. */
  trigger(timer: "Fire" | "Saucer" | "Dive" | "Attack") {
    this.poke(`${timer}Timer`, 1, 0, 0xff, 0xff);
    this.step();
    this.stop(timer);
  }

  /** Flies the ship to an x, or to the pixel right of an odd one. */
  flyTo(x: number) {
    for (this.hold(); Math.abs(this.ship.x - x - 0.5) > 1; this.step())
      this.hold(this.ship.x < x ? "p1Right" : "p1Left");
    this.hold();
  }

  /** Presses fire for one frame. */
  fire() {
    this.hold("p1Fire");
    this.step();
    this.hold();
    this.step();
  }

  /** Sets off a shot just below the byte at a spot, as if it had come from the ship. */
  shootAt({ x, y }: Spot) {
    const address = this.at("VIDEO_RAM") + 32 * x + (y >> 3) - 1;
    this.poke(address, this.byte(address) ^ 0xff);
    this.poke("Shots", x < 96 ? 1 : 2, address & 0xff, address >> 8, 0, 0xff);
    this.step();
  }

  /** Shoots down the aliens that `doomed` picks, while the march waits. */
  shootDown(doomed: (alien: { column: number; row: number }) => boolean = () => true) {
    const rate = this.bytes("MarchTimer", 2);
    this.stop("March").step(2);
    for (const alien of this.aliens.filter(doomed)) {
      this.shootAt(alien);
      this.stepUntil(() => this.byte("Shots") === 0);
    }
    this.poke("MarchTimer", ...rate);
  }

  /** Puts a bolt in the air. */
  dropBolt({ x, y }: Spot) {
    this.poke("Bombs", y, 0x80, x, 0, 0, this.at("BOLT"));
  }

  /** Leaves a power-up in a capsule at a spot. */
  leaveCapsule(gift: (typeof POWER_UPS)[number] | "extra_ship", { x, y }: Spot) {
    this.poke("Saucers", 1, this.at("CAPSULE"), y, x, 0, 0, NONE, this.at(gift), 0, 0, 0, 0);
    this.step();
  }

  /** The addresses of the slots in use. */
  private slots(first: string, count: string, size: string) {
    const slots = [];
    for (let index = 0, slot = this.at(first); index < this.at(count); index++, slot += this.at(size)) {
      if (this.byte(slot)) slots.push(slot);
    }
    return slots;
  }
}

export const switchOnDeepSpace = async () => new DeepSpace(await switchOn("landfall-deep-space")).allowSteps();

export const startAt = async (level = 1) => (await switchOnDeepSpace()).start(level);

/** A level in which nothing happens until the test asks for it. */
export const stillAt = async (level = 1) => (await startAt(level)).stop("March", "Fire", "Saucer", "Dive", "Attack");
