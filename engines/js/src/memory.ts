// Carries arguments and results across the module's boundary, for the generated flat.ts.

import type { StatusName } from "./records.js";
import type { GoExports } from "./wasm.js";

export class LoikkaError extends Error {
  override readonly name = "LoikkaError";

  constructor(readonly code: StatusName, message: string) {
    super(message);
  }
}

export interface MemoryExports extends GoExports {
  loikka_error(): number;
  loikka_reserve(slot: number, size: number): number;
}

export interface Layout<T> {
  size: number;
  read(data: DataView, at: number, into?: T): T;
  write(data: DataView, at: number, value: T): void;
}

export const int32: Layout<number> = {
  size: 4,
  read: (data, at) => data.getInt32(at, true),
  write: (data, at, value) => data.setInt32(at, value, true),
};

/** A call that writes its result there, and returns the length. */
type Fetch = (at: number, capacity: number) => number;

/** Each parameter has a slot of the module's memory, and this one is the result's. */
const RESULT = 15;

export class Memory<Exports extends MemoryExports> {
  private readonly slots = Array.from({ length: RESULT + 1 }, () => ({ at: 0, size: -1 }));
  private view: DataView;
  private words: Int32Array;

  constructor(readonly go: Exports, private readonly statuses: Record<StatusName, number>) {
    [this.view, this.words] = [new DataView(go.memory.buffer), new Int32Array(go.memory.buffer)];
  }

  /** Any call may grow the memory, which empties the views of it. */
  protected data(): DataView {
    if (this.words.length === 0) [this.view, this.words] = [new DataView(this.go.memory.buffer), new Int32Array(this.go.memory.buffer)];
    return this.view;
  }

  private bytes(at: number, size?: number): Uint8Array {
    return new Uint8Array(this.go.memory.buffer, at, size);
  }

  protected check(status: number): number {
    if (status >= 0) return status;
    const message = this.bytes(this.go.loikka_error() >>> 0);
    throw new LoikkaError(nameOf(this.statuses, status), new TextDecoder().decode(message.subarray(0, message.indexOf(0))));
  }

  protected room(slot: number, size: number): number {
    const room = this.slots[slot];
    if (size > room.size) {
      if (size > 2 ** 29) throw new LoikkaError("bad-input", `${size} bytes are too many for one call`);
      room.size = Math.max(256, size + (size >> 1));
      room.at = this.go.loikka_reserve(slot, room.size) >>> 0;
    }
    return room.at;
  }

  protected result(size: number): number {
    return this.room(RESULT, size);
  }

  protected putBytes(slot: number, bytes: Uint8Array): number {
    const at = this.room(slot, bytes.length + 1);
    this.bytes(at).set(bytes);
    return at;
  }

  protected putText(slot: number, text: string): number {
    if (typeof text !== "string" || text.includes("\0")) throw new LoikkaError("bad-input", `${JSON.stringify(text)} is not a plain string`);
    return this.putBytes(slot, new TextEncoder().encode(text + "\0"));
  }

  protected putInts(slot: number, list: ArrayLike<number>): number {
    const at = this.room(slot, 4 * list.length);
    this.data();
    this.words.set(list, at / 4);
    return at;
  }

  protected putList<T>(slot: number, layout: Layout<T>, list: ArrayLike<T>): number {
    const at = this.room(slot, layout.size * list.length);
    const data = this.data();
    for (let i = 0; i < list.length; i++) layout.write(data, at + i * layout.size, list[i]);
    return at;
  }

  protected fill<T>(at: number, layout: Layout<T>, list: T[]): T[] {
    const data = this.data();
    for (let i = 0; i < list.length; i++) list[i] = layout.read(data, at + i * layout.size, list[i]);
    return list;
  }

  private take(size: number, fetch: Fetch): [at: number, length: number] {
    const capacity = this.check(fetch(0, 0)) + 1;
    const at = this.result(capacity * size);
    return [at, this.check(fetch(at, capacity))];
  }

  protected takeBytes(fetch: Fetch): Uint8Array {
    return this.bytes(...this.take(1, fetch)).slice();
  }

  protected takeText(fetch: Fetch): string {
    return new TextDecoder().decode(this.bytes(...this.take(1, fetch)));
  }

  protected takeList<T>(layout: Layout<T>, fetch: Fetch): T[] {
    const [at, length] = this.take(layout.size, fetch);
    return this.fill(at, layout, new Array<T>(length));
  }
}

export function nameOf<Name extends string>(codes: Record<Name, number>, code: number): Name {
  return (Object.keys(codes) as Name[]).find((name) => codes[name] === code) as Name;
}

export function codeOf<Name extends string>(codes: Record<Name, number>, name: Name): number {
  if (!Object.hasOwn(codes, name)) throw new LoikkaError("bad-input", `there is no ${JSON.stringify(name)}; there are ${Object.keys(codes).join(", ")}`);
  return codes[name];
}
