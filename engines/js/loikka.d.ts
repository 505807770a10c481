// x points right and y down. A position is the feet: the middle of the bottom of the body.

import type * as t from "./src/records.js";

export type { Block, Box, Point, Thermal, Vector } from "./src/records.js";
export type EventName = t.EventName;
export type Pose = t.PoseName;
export type Outcome = t.OutcomeName;

/** Where a module is: its address, its bytes, or itself. */
export type Wasm = string | URL | BufferSource | WebAssembly.Module;

/** Starts Loikka. The two modules are looked for beside this one, and the solver's only when it is first asked. */
export function load(from?: { wasm?: Wasm; solver?: Wasm }): Promise<Loikka>;

/** What every failed call throws. */
export class LoikkaError extends Error {
  readonly code: t.StatusName;
}

export interface Loikka {
  readonly presetNames: string[];
  /** Every key of a preset, for an editor. If it scales, its range is in tiles. */
  parameters(): { key: string; unit: string; min: number; max: number; choices: string[]; help: string; scales: boolean; whole: boolean }[];
  /** A built-in preset with some changes, or what a preset file holds, as any TOML parser gives it. */
  preset(name?: string, changes?: Settings): Preset;
  preset(file: Settings): Preset;
  /** Reads a grid of characters. `legend` is the text of one, such as "use mario". */
  level(text: string | Uint8Array, options?: { name?: string; legend?: string }): Level;
  /** Makes a level of your own tiles. */
  level(tiles: Tiles, options?: { legend?: string }): Level;
  /** Makes a world of your own tiles, with 60 ticks a second unless told. */
  world(tiles: Tiles & { tickRate?: number }): World;
  game(level: Level, preset: Preset): Game;
  replay(file: string | Uint8Array, name?: string): Replay;
  /** Steps each body with its input, in one call. */
  step(bodies: readonly Body[], inputs: ArrayLike<Input>): void;
  bird(name?: string, changes?: Record<string, number>): Bird;
  /** Flight is in metres, with y up. Each three of `triangles` are a solid face. */
  sky(options?: { ground?: number; wind?: t.Vector; solids?: t.Block[]; triangles?: t.Vector[]; water?: t.Block[]; thermals?: t.Thermal[] }): Sky;
  /** How many handles have not been freed, and the bytes of the module's memory. */
  usage(): { handles: number; bytes: number };
}

/** Parameters by their keys, dotted or nested. */
export interface Settings {
  [key: string]: number | boolean | string | [number, number][] | Settings;
}

export interface Tiles {
  cols: number;
  rows: number;
  /** The size of a cell. */
  cell: number | t.Point;
  /** The top left corner of cell 0,0. */
  origin?: t.Point;
  /** What is in a cell: the right side of a legend's rule, such as "solid" or "one-way tag=ice". */
  tile?: (col: number, row: number) => string | null | undefined | false;
}

export interface Buttons extends Partial<Record<t.InputName, boolean>> {
  /** An analogue stick, from -1 to 1. Unless it is 0, it overrides left and right. */
  axis?: number;
}

/** What is held during a tick. As a number, it is the bits of loikka.h, which routes and agents give. */
export type Input = Buttons | number;

/** Something that the module holds. It is freed some time after it is garbage, or at once by `free`. */
export interface Handle {
  free(): void;
}

export interface Copyable extends Handle {
  clone(): this;
  /** Becomes the same as another, as for rollback. */
  copy(from: this): void;
}

export interface Saveable extends Copyable {
  /** Returns bytes that every platform and later version loads. */
  save(): Uint8Array;
  load(saved: Uint8Array): void;
}

export interface Preset extends Copyable {
  get(key: string): number | boolean | string;
  /** Bodies and games that were made before keep their feel. */
  set(changes: Settings): this;
  values(): Record<string, number | boolean | string>;
}

export interface Level extends Handle {
  readonly grid: t.Grid;
  /** What the tiles of a cell are, as in "ladder + water", or "". */
  at(col: number, row: number): string;
  /** Adds a meaning to a cell, or in a box, such as "goal", "start" or "one-way move=4,0". */
  put(col: number, row: number, meaning: string): void;
  place(meaning: string, box: t.Box): void;
}

export interface World extends Handle {
  /** Starts the next tick. Call it once before each round of steps. */
  advance(): number;
  setTick(tick: number): void;
  /** For a game's world, in place of `advance`: takes the tick, the doors and the switches of a state. */
  follow(state: State): void;
  /** Replaces what is in a cell. */
  put(col: number, row: number, meaning: string): void;
  /** Adds something off the grid, and returns its number. */
  add(meaning: string, box: t.Box): number;
  remove(thing: number): void;
  /** Moves a thing during this tick, to an offset from where it was added. */
  drive(thing: number, x: number, y: number): void;
  where(thing: number): t.Box & { present: boolean };
  ray(from: t.Point, to: t.Point): (t.Point & { normal: t.Point; thing: number }) | undefined;
  /** The preset is fitted to the world's tiles and tick rate. */
  body(preset: Preset, x: number, y: number): Body;
  graph(preset: Preset): Graph;
}

export interface Contact {
  side: t.SideName;
  /** Its number, or -1 for a tile or an edge. */
  thing: number;
  col: number;
  row: number;
  tag: string;
}

export interface Character extends Saveable {
  readonly x: number;
  readonly y: number;
  /** In units a second. */
  readonly vx: number;
  readonly vy: number;
  readonly grounded: boolean;
  /** -1 for left and 1 for right. */
  readonly facing: number;
  /** The speed with which it landed on the last step. */
  readonly impact: number;
  readonly pose: Pose;
  readonly bounds: t.Box;
  readonly groundNormal: t.Point;
  /** What happened on the last step. `did` asks the same, and makes no garbage. */
  readonly events: EventName[];
  did(event: EventName): boolean;
  contacts(): Contact[];
  teleport(x: number, y: number): void;
  setVelocity(x: number, y: number): void;
  /** Throws it, and takes control away for some seconds. */
  knock(x: number, y: number, seconds: number): void;
  refill(): void;
}

export interface Body extends Character {
  step(input?: Input): this;
  setPreset(preset: Preset): void;
  /** The tag of each sensor that it met on its last step, such as "hazard". */
  touches(): string[];
}

export interface State extends Character {
  readonly outcome: Outcome;
  readonly dead: boolean;
  readonly tick: number;
  readonly bonuses: number;
  respawn(): void;
  /** Whether a key or a power of that name is held, or a switch of that name is on. */
  has(name: string): boolean;
  /** What is left of the tiles of a cell. */
  at(col: number, row: number): string;
  things(): (t.Box & { is: string; present: boolean; shaking: boolean })[];
  shots(): t.Box[];
  changes(): (t.Box & { what: t.HappeningName; thing: number })[];
  /** Plays inputs from here, and stays as it is. */
  record(inputs: ArrayLike<Input>): Replay;
}

export interface Game extends Handle {
  readonly tickRate: number;
  readonly warnings: string[];
  start(): State;
  step(state: State, input?: Input): State;
  level(): Level;
  /** The level's geometry, for NPCs and rays. */
  world(): World;
  /** It runs on this thread, in memory that is given back afterwards. `budget` is in ticks of the step. */
  solve(options?: { ask?: t.AskName[]; slack?: number; budget?: number }): Promise<Solution>;
}

export interface Solution {
  verdict: t.VerdictName;
  /** The verdict with its grounds, and a line for each further answer. */
  text: string;
  inputs: number[];
  path: t.Point[];
  /** With no route: the nearest place that was reached and, if it is impossible, where the feet would have to get. */
  blocked: t.Point[];
}

export interface Replay extends Handle {
  readonly inputs: number[];
  game(): Game;
  start(): State;
  /** The first tick that does not go as recorded, from 1, or 0 if all do. */
  check(): number;
  /** Its file. */
  save(): Uint8Array;
}

export interface Graph extends Handle {
  /** Call it after editing the world there. */
  repair(area: t.Box): void;
  field(): Field;
}

export interface Field extends Copyable {
  goTo(x: number, y: number): void;
  chase(character: Character): void;
  /** Call it once a tick. It reports whether the routes lead to the target. */
  work(budget?: number): boolean;
  route(x: number, y: number): t.Point[];
  agent(): Agent;
}

export interface Agent extends Copyable {
  readonly trip: t.TripName;
  /** The buttons for a body's step in this tick. It may change fields at any time. */
  steer(field: Field, body: Body): number;
}

export interface Bird extends Handle {
  get(key: string): number;
  set(changes: Record<string, number>): this;
}

export interface Sky extends Handle {
  /** `heading` is in degrees: 0 is -z, and 90 is -x. */
  flyer(bird: Bird, at: t.Vector, heading?: number): Flyer;
}

export interface Quaternion extends t.Vector {
  w: number;
}

/** A hand in the player's own frame, as a WebXR transform has it. No hand is one that is not tracked. */
export type Hand = { position: t.Vector; orientation?: Quaternion } | null | undefined;

export interface Flyer extends Saveable {
  readonly position: t.Vector;
  readonly velocity: t.Vector;
  readonly attitude: Quaternion;
  /** The one angle that a player's view may follow. */
  readonly heading: number;
  readonly impact: number;
  readonly stall: number;
  readonly mode: t.ModeName;
  did(event: t.WingName): boolean;
  /** One tick, of which there are 100 in a second. */
  step(left: Hand, right: Hand): this;
  /** A frame of any length. */
  advance(seconds: number, left: Hand, right: Hand): this;
  teleport(to: t.Vector): void;
  turn(degrees: number): void;
}
