// The package's entry. ../loikka.d.ts says what each thing does, and the classes here implement it.

import type * as api from "../loikka.js";
import type { Body } from "./character.js";
import { Bird, Sky } from "./flight.js";
import { Game, Level, Replay } from "./game.js";
import { compile, Core, lines, pack } from "./handle.js";
import { LoikkaError } from "./memory.js";
import { Preset } from "./preset.js";
import type { Cell, Grid, View } from "./records.js";
import { World } from "./world.js";

export { LoikkaError };

export const load: typeof api.load = async (from = {}) => {
  let solver: WebAssembly.Module | undefined;
  const module = await compile(from.wasm ?? new URL("./loikka.wasm", import.meta.url));
  return new Loikka(await Core.start(module, async () => (solver ??= await compile(from.solver ?? new URL("./solver.wasm", import.meta.url)))));
};

const bytesOf = (file: string | Uint8Array): Uint8Array => (typeof file === "string" ? new TextEncoder().encode(file) : file);

function gridOf({ cols, rows, cell, origin = { x: 0, y: 0 } }: api.Tiles): Grid {
  if (![cols, rows].every((n) => n === (n | 0))) throw new LoikkaError("bad-input", `${cols}×${rows} is no size of a grid`);
  const size = typeof cell === "number" ? { x: cell, y: cell } : cell;
  return { x: origin.x, y: origin.y, cellWidth: size.x, cellHeight: size.y, cols, rows };
}

function cellsByMeaning({ cols, rows, tile }: api.Tiles): Map<string, Cell[]> {
  const cells = new Map<string, Cell[]>();
  for (let i = 0; tile && i < cols * rows; i++) {
    const [col, row] = [i % cols, Math.floor(i / cols)];
    const meaning = tile(col, row);
    if (!meaning) continue;
    if (!cells.has(meaning)) cells.set(meaning, []);
    cells.get(meaning)?.push({ col, row });
  }
  return cells;
}

class Loikka implements api.Loikka {
  private batch = { ids: new Int32Array(), inputs: new Int32Array(), views: [] as View[] };

  constructor(private readonly core: Core) {}

  get presetNames(): string[] {
    return lines(this.core.presetNames());
  }

  parameters(): ReturnType<api.Loikka["parameters"]> {
    return JSON.parse(this.core.parameters()) as ReturnType<api.Loikka["parameters"]>;
  }

  preset(from: string | api.Settings = "default", changes: api.Settings = {}): Preset {
    return Preset.of(this.core, typeof from === "string" ? { ...changes, base: from } : from);
  }

  level(from: string | Uint8Array | api.Tiles, { name = "level", legend = "" } = {}): Level {
    if (typeof from === "string" || from instanceof Uint8Array) return new Level(this.core, this.core.levelParse(name, bytesOf(from), legend));
    const level = new Level(this.core, this.core.levelNew(gridOf(from), legend));
    for (const [meaning, cells] of cellsByMeaning(from)) this.core.levelPut(level.id, meaning, cells);
    return level;
  }

  world(tiles: api.Tiles & { tickRate?: number }): World {
    const world = new World(this.core, this.core.worldNew(gridOf(tiles), tiles.tickRate ?? 60));
    for (const [meaning, cells] of cellsByMeaning(tiles)) this.core.worldPut(world.id, meaning, cells);
    return world;
  }

  game(level: api.Level, preset: api.Preset): Game {
    return new Game(this.core, this.core.gameNew(this.core.idOf(level), this.core.idOf(preset)));
  }

  replay(file: string | Uint8Array, name = "replay"): Replay {
    return new Replay(this.core, this.core.replayParse(name, bytesOf(file)));
  }

  step(bodies: readonly api.Body[], inputs: ArrayLike<api.Input>): void {
    if (this.batch.ids.length !== bodies.length || this.batch.inputs.length !== inputs.length) {
      this.batch = { ids: new Int32Array(bodies.length), inputs: new Int32Array(inputs.length), views: [] };
    }
    const { ids, inputs: packed, views } = this.batch;
    for (let i = 0; i < ids.length; i++) {
      ids[i] = this.core.idOf(bodies[i]);
      views[i] = (bodies[i] as Body).view;
    }
    for (let i = 0; i < packed.length; i++) packed[i] = pack(inputs[i]);
    this.core.stepBodies(ids, packed, views);
  }

  bird(name = "arcade", changes: Record<string, number> = {}): Bird {
    return new Bird(this.core, this.core.birdNew(name)).set(changes);
  }

  sky({ ground = 0, wind = { x: 0, y: 0, z: 0 }, solids = [], triangles = [], water = [], thermals = [] }: Parameters<api.Loikka["sky"]>[0] = {}): Sky {
    return new Sky(this.core, this.core.skyNew(ground, wind, solids, triangles, water, thermals));
  }

  usage(): { handles: number; bytes: number } {
    return { handles: this.core.handleCount(), bytes: this.core.go.memory.buffer.byteLength };
  }
}
