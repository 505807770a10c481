// Calls into a page's simulation. internal/app/rpc is the other end.

import { type GoExports, startGo } from "./wasm";

export interface Exports extends GoExports {
  reserve(size: number): void;
  buffer(): number;
  call(): number;
}

export type Reply = { result?: unknown; error?: string };

/** M is the Methods of the page's generated.ts. */
export class Sim<M extends Record<string, [args: unknown, result: unknown]>> {
  constructor(private readonly go: Exports) {}

  static async start<M extends Record<string, [unknown, unknown]>>(module: WebAssembly.Module): Promise<Sim<M>> {
    return new Sim(await startGo<Exports>(module));
  }

  ask(method: string, args: unknown): Reply {
    const request = new TextEncoder().encode(`${method} ${JSON.stringify(args)}`);
    this.go.reserve(request.length);
    this.bytes(request.length).set(request);
    return JSON.parse(new TextDecoder().decode(this.bytes(this.go.call()))) as Reply;
  }

  /** Throws what the simulation refuses. */
  call<K extends keyof M & string>(method: K, args: M[K][0]): M[K][1] {
    return unwrap(this.ask(method, args));
  }

  private bytes(size: number): Uint8Array {
    const start = this.go.buffer() >>> 0;
    return new Uint8Array(this.go.memory.buffer, start, size);
  }
}

export function unwrap<T>(reply: Reply): T {
  if (reply.error !== undefined) throw new Error(reply.error);
  return reply.result as T;
}
