// The simulation, which runs in Go. internal/app/wasm/fly is its other half.

import { type Exports as Calls, Sim as Caller } from "../shared/sim.ts";
import { compileGo, startGo } from "../shared/wasm.ts";
import type { Frame, Info, Look, Methods, None, Preset, Scene } from "./types.ts";

interface Exports extends Calls {
  upload(size: number): number;
  advance(): void;
}

/** Where an array of numbers is, the field that each of them stands for, and which of those are flags. */
interface Layout { Address: number; Paths: string[][]; Flags: boolean[] }

type Fields = Record<string, unknown>;

/** An object with the fields of a Go struct, which can be copied to and from it. */
class Wire<T> {
  readonly value = {} as T;
  private readonly memory: WebAssembly.Memory;
  private readonly layout: Layout;
  private readonly slots: [owner: Fields, name: string][];

  constructor(memory: WebAssembly.Memory, layout: Layout) {
    this.memory = memory;
    this.layout = layout;
    this.slots = layout.Paths.map((path) => [path.slice(0, -1).reduce((owner, name) => (owner[name] ??= {}) as Fields, this.value as Fields), path.at(-1)!]);
    this.receive();
  }

  send(): void {
    const numbers = this.numbers();
    this.slots.forEach(([owner, name], i) => (numbers[i] = Number(owner[name])));
  }

  receive(): void {
    const numbers = this.numbers();
    this.slots.forEach(([owner, name], i) => (owner[name] = this.layout.Flags[i] ? numbers[i] !== 0 : numbers[i]));
  }

  /** A view is good only until the memory next grows. */
  private numbers(): Float64Array {
    return new Float64Array(this.memory.buffer, this.layout.Address, this.slots.length);
  }
}

/** The parameters that measure the player, and not the flyer. */
const PLAYER = ["arm_span", "stroke"];

export class Sim {
  readonly places: string[];
  readonly presets: Preset[];
  readonly parameters: Info[];
  /** Fill this in, call advance, and read scene. */
  readonly frame: Frame;
  readonly scene: Scene;
  preset: Preset;

  private values: Record<string, number>;
  private readonly go: Exports;
  private readonly caller: Caller<Methods & { layouts: [None, Layout[]] }>;
  private readonly toGo: Wire<Frame>;
  private readonly fromGo: Wire<Scene>;

  static async load(): Promise<Sim> {
    return new Sim(await startGo<Exports>(await compileGo()));
  }

  private constructor(go: Exports) {
    this.go = go;
    this.caller = new Caller(go);
    ({ Places: this.places, Presets: this.presets, Parameters: this.parameters } = this.caller.call("catalogue", {}));
    const [frame, scene] = this.caller.call("layouts", {});
    this.toGo = new Wire(go.memory, frame);
    this.fromGo = new Wire(go.memory, scene);
    this.frame = this.toGo.value;
    this.scene = this.fromGo.value;
    this.preset = this.presets[0];
    this.values = { ...this.preset.Values };
  }

  /** Goes to a place that is made from a seed. Some place must be open before all else. */
  open(Name: string, Seed: number): Look {
    return this.caller.call("open", { Name, Seed });
  }

  openScene(glb: ArrayBuffer): Look {
    const address = this.go.upload(glb.byteLength) >>> 0;
    new Uint8Array(this.go.memory.buffer, address, glb.byteLength).set(new Uint8Array(glb));
    return this.caller.call("openScene", {});
  }

  choose(name: string): void {
    const preset = this.presets.find((p) => p.Name === name);
    if (!preset) throw new Error(`There is no bird "${name}". Try ${this.presets.map((p) => p.Name).join(", ")}.`);
    this.caller.call("tune", preset);
    this.preset = preset;
    this.values = { ...preset.Values };
  }

  get(key: string): number {
    return this.values[key];
  }

  set(key: string, value: number): void {
    if (value === this.values[key]) return;
    const Values = { ...this.values, [key]: value };
    this.caller.call("tune", { ...this.preset, Values });
    this.values = Values;
  }

  /** Tells the step the player's size. */
  fit(armSpan: number, stroke: number): void {
    this.set("arm_span", armSpan);
    this.set("stroke", stroke);
  }

  /** The built-in preset that the flyer comes from. */
  get base(): Preset {
    return this.presets.find((p) => p.Name === this.preset.Base)!;
  }

  /** The values that differ from the built-in preset's, less the player's size. */
  get changes(): [key: string, value: number][] {
    const { Values } = this.base;
    return Object.entries(this.values).filter(([key, value]) => !PLAYER.includes(key) && value !== Values[key]);
  }

  /** The flyer as a file that preset.LoadFlight and --bird read. */
  get file(): string {
    return ["version = 1", `base = "${this.preset.Base}"`, ...this.changes.map(([key, value]) => `${key} = ${value}`), ""].join("\n");
  }

  restart(): void {
    this.caller.call("restart", {});
  }

  teach(on: boolean): void {
    this.caller.call("teach", on);
  }

  advance(): void {
    this.toGo.send();
    this.go.advance();
    this.fromGo.receive();
  }
}
