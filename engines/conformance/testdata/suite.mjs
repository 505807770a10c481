// Plays suite.txt through the npm package, and returns what it sees. ../suite_test.go says what each case is.
import { load, LoikkaError } from "loikka";

const eventBits = `jumped landed skidded bumped hit-wall crushed left-ground dropped air-jumped wall-jumped dashed grabbed sprung splashed - -
  touched took-key hit-switch took-bonus set-checkpoint took-power refilled unlocked teleported broke stomped fired changed-room`.split(/\s+/);
const buttonsOf = (bits) => Object.fromEntries("left right up down jump run dash grab".split(" ").map((name, i) => [name, Boolean((bits >> i) & 1)]));

export async function play(read) {
  const loikka = await load();
  const words = new TextDecoder().decode(await read("suite.txt")).trim().split(/\s+/).reverse();
  const [word, number, seen] = [() => words.pop(), () => Number(words.pop()), []];
  const see = (...numbers) => seen.push(...numbers.map(Number));
  const seeBody = (b) => see(b.x, b.y, b.vx, b.vy, b.impact, b.events.reduce((bits, name) => bits + 2 ** eventBits.indexOf(name), 0), b.grounded, b.facing);

  function flatWorld(preset) {
    const world = loikka.world({ cols: 0, rows: 0, cell: preset.get("tile"), tickRate: preset.get("tick_rate") });
    world.add("solid", { x: -1e5, y: 0, width: 2e5, height: 100 });
    return world;
  }

  function seeFault(act) {
    try {
      act();
    } catch (error) {
      see(error instanceof LoikkaError && { "bad-input": -1, "stale-handle": -2, "short-buffer": -4 }[error.code], error.message.includes(word()));
    }
  }

  const cases = {
    trace() {
      const preset = loikka.preset(word());
      const world = flatWorld(preset);
      const alone = world.body(preset, 0, 0);
      const batched = alone.clone();
      for (let ticks = number(); ticks > 0; ticks--) {
        const input = number();
        world.advance();
        seeBody(alone.step(buttonsOf(input)));
        loikka.step([batched], [input]);
        seeBody(batched);
      }
      see(...alone.save());
    },
    async replay() {
      const replay = loikka.replay(await read(word()));
      const [game, state] = [replay.game(), replay.start()];
      const snapshot = state.clone();
      for (const input of replay.inputs) {
        seeBody(game.step(state, input));
        for (const c of state.contacts()) see(["left", "right", "top", "bottom"].indexOf(c.side), c.thing, c.col, c.row);
        for (const change of state.changes()) see(change.thing, change.x);
      }
      for (const thing of state.things()) see(thing.x, thing.present);
      see(...state.save());
      state.copy(snapshot);
      see(...state.save(), replay.check());
    },
    async trip() {
      const preset = loikka.preset();
      const game = loikka.game(loikka.level(await read(word())), preset);
      const [world, start] = [game.world(), game.start()];
      const [body, field] = [world.body(preset, start.x, start.y), world.graph(preset).field()];
      const agent = field.agent();
      field.goTo(number(), number());
      for (let ticks = number(); ticks > 0; ticks--) {
        world.advance();
        field.work();
        const input = agent.steer(field, body);
        body.step(input);
        see(input, body.x, body.y, agent.trip === "arrived");
      }
    },
    flight() {
      const sky = loikka.sky({ wind: { x: 2, y: 0, z: 0 }, solids: [{ minX: -5, minY: 0, minZ: -5, maxX: 5, maxY: 20, maxZ: 5 }] });
      const flyer = sky.flyer(loikka.bird(word()), { x: 0, y: 20, z: 0 });
      for (let ticks = number(); ticks > 0; ticks--) {
        const [y, orientation] = [number() / 1024, { x: number() / 1024, y: 0, z: 0, w: 1 }];
        const { position: at } = flyer.step({ position: { x: -0.75, y, z: 0 }, orientation }, { position: { x: 0.75, y: y / 2, z: 0 }, orientation });
        see(at.x, at.y, at.z, flyer.attitude.w, flyer.heading, flyer.did("flapped"));
      }
      see(...flyer.save());
    },
    async solve() {
      const { verdict, inputs, path } = await loikka.game(loikka.level(await read(word())), loikka.preset(word())).solve();
      see(verdict === "solved", ...inputs, path.at(-1).x);
    },
    faults() {
      const preset = loikka.preset();
      const world = flatWorld(preset);
      const freed = world.body(preset, 0, 0);
      freed.free();
      const pair = [world.body(preset, 0, 0), world.body(preset, 0, 0)];
      seeFault(() => freed.step());
      seeFault(() => loikka.step(pair, [0]));
      seeFault(() => loikka.level("S.G\n#?#\n", { name: "bad.txt" }));
    },
    churn() {
      const preset = loikka.preset();
      const world = flatWorld(preset);
      const before = loikka.usage().handles;
      let bytes;
      for (let i = 0, count = number(); i < count; i++) {
        if (i === count / 10) bytes = loikka.usage().bytes;
        world.body(preset, 0, 0).free();
      }
      see(loikka.usage().handles - before, loikka.usage().bytes - bytes < 16 << 20);
    },
  };
  while (words.length > 0) await cases[word()]();
  return new Uint8Array(Float64Array.from(seen).buffer);
}
