// The simulation, which runs in Go. internal/app/wasm/fly is its other half.

import { compileGo, type GoExports, startGo } from "../shared/wasm.ts";
import type { City, Frame, Parameter, Plan, Preset, Scene } from "./types.ts";

interface Exports extends GoExports {
  open(seed: number): number;
  reply(): number;
  choose(preset: number): number;
  set(parameter: number, value: number): number;
  restart(): void;
  advance(): void;
}

/** Where an array of numbers is, and the field that each of them stands for. */
interface Layout { Address: number; Paths: string[][] }

interface Opening { City: City; Plan: Plan; Presets: Preset[]; Parameters: Parameter[]; Frame: Layout; Scene: Layout }

type Fields = Record<string, unknown>;

/** An object with the fields of a Go struct, which can be copied to and from it. */
class Wire<T> {
  readonly value = {} as T;
  private readonly memory: WebAssembly.Memory;
  private readonly address: number;
  private readonly slots: [owner: Fields, name: string][];

  constructor(memory: WebAssembly.Memory, { Address, Paths }: Layout) {
    this.memory = memory;
    this.address = Address;
    this.slots = Paths.map((path) => [path.slice(0, -1).reduce((owner, name) => (owner[name] ??= {}) as Fields, this.value as Fields), path.at(-1)!]);
    this.receive();
  }

  send(): void {
    const numbers = this.numbers();
    this.slots.forEach(([owner, name], i) => (numbers[i] = Number(owner[name])));
  }

  receive(): void {
    const numbers = this.numbers();
    this.slots.forEach(([owner, name], i) => (owner[name] = numbers[i]));
  }

  /** A view is good only until the memory next grows. */
  private numbers(): Float64Array {
    return new Float64Array(this.memory.buffer, this.address, this.slots.length);
  }
}

export class Sim {
  readonly seed: number;
  readonly city: City;
  readonly plan: Plan;
  readonly presets: Preset[];
  readonly parameters: Parameter[];
  /** Fill this in, call advance, and read scene. */
  readonly frame: Frame;
  readonly scene: Scene;
  preset: Preset;

  private values: Record<string, number>;
  private readonly go: Exports;
  private readonly toGo: Wire<Frame>;
  private readonly fromGo: Wire<Scene>;

  static async load(seed: number): Promise<Sim> {
    return new Sim(await startGo<Exports>(await compileGo()), seed);
  }

  private constructor(go: Exports, seed: number) {
    const length = go.open(seed), address = go.reply();
    const opening = JSON.parse(new TextDecoder().decode(new Uint8Array(go.memory.buffer, address, length))) as Opening;
    ({ City: this.city, Plan: this.plan, Presets: this.presets, Parameters: this.parameters } = opening);
    this.go = go;
    this.seed = seed;
    this.toGo = new Wire(go.memory, opening.Frame);
    this.fromGo = new Wire(go.memory, opening.Scene);
    this.frame = this.toGo.value;
    this.scene = this.fromGo.value;
    this.preset = this.presets[0]!;
    this.values = { ...this.preset.Values };
  }

  choose(name: string): void {
    const index = this.presets.findIndex((preset) => preset.Name === name);
    if (index < 0 || !this.go.choose(index)) throw new Error(`There is no bird "${name}". Try ${this.presets.map((p) => p.Name).join(", ")}.`);
    this.preset = this.presets[index]!;
    this.values = { ...this.preset.Values };
  }

  get(key: string): number {
    return this.values[key];
  }

  set(key: string, value: number): void {
    if (value === this.values[key]) return;
    if (!this.go.set(this.parameters.findIndex((p) => p.Key === key), value)) throw new Error(`${key} cannot be ${value}.`);
    this.values[key] = value;
  }

  /** Tells the step the player's size. */
  fit(armSpan: number, stroke: number): void {
    this.set("arm_span", armSpan);
    this.set("stroke", stroke);
  }

  /** Whether anything but the player's size differs from the preset. */
  get tuned(): boolean {
    return Object.entries(this.preset.Values).some(([key, value]) => key !== "arm_span" && key !== "stroke" && value !== this.values[key]);
  }

  restart(): void {
    this.go.restart();
  }

  advance(): void {
    this.toGo.send();
    this.go.advance();
    this.fromGo.receive();
  }
}
