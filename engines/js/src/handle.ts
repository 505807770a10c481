import type * as api from "../loikka.js";
import { Flat, inputCodes, statusCodes, type Exports } from "./flat.js";
import { LoikkaError } from "./memory.js";
import { compileGo, startGo } from "./wasm.js";

/** One running copy of a module. */
export class Core extends Flat {
  readonly garbage = new FinalizationRegistry<number>((id) => this.release(id));

  private constructor(go: Exports, readonly solver: () => Promise<WebAssembly.Module>) {
    super(go, statusCodes);
  }

  static async start(module: WebAssembly.Module, solver: () => Promise<WebAssembly.Module>): Promise<Core> {
    return new Core(await startGo<Exports>(module), solver);
  }

  /** Another copy's handle would name something else here. */
  idOf(handle: api.Handle): number {
    if (handle instanceof Handle && handle.core === this) return handle.id;
    throw new LoikkaError("wrong-handle", "an argument was not made by this Loikka");
  }
}

interface Node {
  getBuiltinModule(name: "fs/promises"): { readFile(path: URL): Promise<BufferSource> };
}

export async function compile(wasm: api.Wasm): Promise<WebAssembly.Module> {
  if (wasm instanceof WebAssembly.Module) return wasm;
  if (typeof wasm !== "string" && !(wasm instanceof URL)) return WebAssembly.compile(wasm);
  const node = (globalThis as { process?: Node }).process;
  if (!node || !String(wasm).startsWith("file:")) return compileGo(String(wasm));
  return WebAssembly.compile(await node.getBuiltinModule("fs/promises").readFile(new URL(wasm)));
}

export class Handle implements api.Handle {
  constructor(readonly core: Core, readonly id: number) {
    core.garbage.register(this, id, this);
  }

  free(): void {
    if (this.core.garbage.unregister(this)) this.core.release(this.id);
  }

  /** Reads again what is kept on this side. */
  protected refresh(): void {}
}

export class Copyable extends Handle implements api.Copyable {
  clone(): this {
    return new (this.constructor as new (core: Core, id: number) => this)(this.core, this.core.clone(this.id));
  }

  copy(from: this): void {
    this.core.copy(this.id, this.core.idOf(from));
    this.refresh();
  }
}

export class Saveable extends Copyable implements api.Saveable {
  save(): Uint8Array {
    return this.core.save(this.id);
  }

  load(saved: Uint8Array): void {
    this.core.load(this.id, saved);
    this.refresh();
  }
}

const { left, right, up, down, jump, run, dash, grab } = inputCodes;

export function pack(input: api.Input = 0): number {
  if (typeof input === "number") return input;
  const ways = (input.left ? left : 0) | (input.right ? right : 0) | (input.up ? up : 0) | (input.down ? down : 0);
  const moves = (input.jump ? jump : 0) | (input.run ? run : 0) | (input.dash ? dash : 0) | (input.grab ? grab : 0);
  return ways | moves | (input.axis ? (Math.round(100 * Math.max(-1, Math.min(input.axis, 1))) & 0xff) << 8 : 0);
}

export const lines = (text: string): string[] => (text ? text.split("\n") : []);
