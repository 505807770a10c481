// Calls into a simulation that runs in a worker.

import { type Reply, unwrap } from "../shared/sim";
import type { Methods } from "./protocol";

/** What a worker is sent: first the compiled program, and then calls. */
export type Request = { module: WebAssembly.Module } | { method: string; args: unknown };

export const STOPPED = "stopped";

/** A simulation in a worker, which answers in the order that it is asked. */
export class RemoteSim {
  private worker?: Worker;
  private waiting: ((reply: Reply) => void)[] = [];

  constructor(private readonly module: WebAssembly.Module) {}

  async call<M extends keyof Methods>(method: M, args: Methods[M][0]): Promise<Methods[M][1]> {
    this.worker ??= this.spawn();
    this.worker.postMessage({ method, args } satisfies Request);
    return unwrap(await new Promise<Reply>((resolve) => this.waiting.push(resolve)));
  }

  /** Ends the worker, and fails the calls that wait. The next call starts another. */
  stop(why = STOPPED): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const resolve of this.waiting.splice(0)) resolve({ error: why });
  }

  private spawn(): Worker {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = (event: MessageEvent<Reply>) => this.waiting.shift()?.(event.data);
    worker.onerror = (event) => this.stop(event.message || "a worker could not start");
    worker.postMessage({ module: this.module } satisfies Request);
    return worker;
  }
}
