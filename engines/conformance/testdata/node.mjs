import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { load } from "loikka";
import { play } from "./suite.mjs";

await writeFile("seen.bin", await play(readFile));

// What only this package does.
const loikka = await load({ wasm: await readFile(new URL(import.meta.resolve("loikka/loikka.wasm"))) });
const preset = loikka.preset({ version: 1, base: "celeste", tile: 32, jump: { air_jumps: 2, fade_curve: [[0.25, 0.5]] } });
assert.deepEqual(["jump.air_jumps", "jump.fade_curve", "run.speed"].map((key) => preset.get(key)), [2, "0.25 0.5", 4 * loikka.preset("celeste").get("run.speed")]);
assert.throws(() => preset.set({ "jump.hieght": 3 }), /jump.height/);

const world = loikka.world({ cols: 8, rows: 2, cell: 16, tile: (col, row) => (row === 1 ? "solid tag=stone" : col === 6 && "hazard") });
const [slow, fast] = [world.body(preset, 8, 16), world.body(preset, 8, 16)];
while (!fast.did("touched")) {
  assert(world.advance() < 100);
  loikka.step([slow, fast], [{ axis: 0.5 }, { right: true }]);
}
assert(slow.x > 20 && slow.x < fast.x - 20);
assert.deepEqual([fast.touches(), fast.pose, fast.contacts()[0].tag], [["hazard"], "running", "stone"]);
const other = await load();
assert.throws(() => other.step([fast], [0]), { code: "wrong-handle" });

// A power's parameters are in the preset's units, which must reach the solver's module too.
const ledge = loikka.level("....G\n....#\n....#\n....#\n....#\n....#\nS.p.#\n#####\n[legend]\nchar p: power jump.speed=200");
const game = loikka.game(ledge, loikka.preset("celeste", { "wall.jump": false, "climb.enabled": false, "dash.enabled": false }));
const state = game.start();
for (const input of (await game.solve()).inputs) game.step(state, input);
assert.equal(state.outcome, "finished");

const before = loikka.usage().handles;
for (let i = 0; i < 10000; i++) world.body(preset, 0, 0);
for (let tries = 0; loikka.usage().handles > before; tries++) {
  assert(tries < 100, "garbage is not freed");
  gc();
  await setTimeout(10);
}
