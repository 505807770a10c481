import { type Buttons, type Game, load, type State } from "loikka";
import Phaser from "phaser";
import { readLevel } from "./level";

const loikka = await load();

const HELP = "Arrow keys and space. S has the solver play.";
/** The frame of tiles.svg for each meaning of a thing. */
const FRAMES: Record<string, number> = { bonus: 4, key: 5, door: 6, goal: 7, enemy: 8, "one-way": 9 };

class Play extends Phaser.Scene {
  rules!: Game;
  state!: State;
  hero!: Phaser.GameObjects.Rectangle;
  things!: Phaser.GameObjects.Image[];
  message!: Phaser.GameObjects.Text;
  keys!: Phaser.Types.Input.Keyboard.CursorKeys;
  /** The solver's buttons, while it plays. */
  route?: number[];
  /** The ticks that are due. A frame may bring several, or none. */
  due = 0;

  preload(): void {
    this.load.tilemapTiledJSON("map", "map.tmj");
    this.load.spritesheet("tiles", "tiles.svg", { frameWidth: 16 });
  }

  create(): void {
    const map = this.make.tilemap({ key: "map" });
    map.createLayer(0, map.addTilesetImage("tiles")!);
    this.rules = loikka.game(readLevel(loikka, map), loikka.preset());
    this.state = this.rules.start();

    const { width, height } = this.state.bounds;
    this.things = this.state.things().map((thing) => this.add.image(0, 0, "tiles", FRAMES[thing.is]).setOrigin(0).setDisplaySize(thing.width, thing.height));
    this.hero = this.add.rectangle(0, 0, width, height, 0xfacc33).setOrigin(0.5, 1);
    this.message = this.add.text(24, 8, "", { fontSize: 10, fontFamily: "sans-serif", resolution: 2 });
    this.cameras.main.setOrigin(0).setZoom(2);
    this.keys = this.input.keyboard!.createCursorKeys();
    this.input.keyboard!.on("keydown-S", () => void this.solve());
  }

  async solve(): Promise<void> {
    const { inputs } = await this.rules.solve({ ask: ["collect"] });
    this.state = this.rules.start();
    this.route = inputs;
  }

  held(): Buttons {
    const { left, right, up, down, space } = this.keys;
    return { left: left.isDown, right: right.isDown, up: up.isDown, down: down.isDown, jump: space.isDown || Phaser.Input.Keyboard.JustDown(space) };
  }

  update(_time: number, milliseconds: number): void {
    for (this.due += (milliseconds * this.rules.tickRate) / 1000; this.due >= 1; this.due--) {
      this.rules.step(this.state, this.route?.[this.state.tick] ?? this.held());
      if (this.state.did("landed")) this.tweens.add({ targets: this.hero, scaleY: { from: 0.7, to: 1 }, duration: 150 });
      if (this.state.dead) this.state.respawn();
    }
    this.hero.setPosition(this.state.x, this.state.y);
    this.state.things().forEach((thing, i) => this.things[i].setPosition(thing.x, thing.y).setVisible(thing.present));
    this.message.setText(`Coins: ${this.state.bonuses}    ${this.state.outcome === "finished" ? "You made it!" : HELP}`);
  }
}

const play = new Play();
new Phaser.Game({ width: 960, height: 544, backgroundColor: 0x171f33, pixelArt: true, audio: { noAudio: true }, scene: play });
Object.assign(window, { play }); // for the console
