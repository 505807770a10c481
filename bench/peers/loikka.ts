import { pathToFileURL } from "node:url";
import type * as api from "../../engines/js/loikka.js";
import { timeRun } from "./crowd.ts";
import type { Rules, Timing, Workload } from "./job.ts";

const tile = 16;
/** The buttons of loikka.h for each of the workload's digits. */
const buttons = [1, 0, 2, 0, 17, 16, 18];

/** Runs the workload through the npm package, with a call for each body or one for all. */
export async function timeLoikka(packages: string, rules: Rules, load: Workload, batched: boolean): Promise<Timing> {
  const loikka = await ((await import(pathToFileURL(`${packages}/js/loikka.js`).href)) as typeof api).load();
  const world = loikka.world({ cols: Math.max(...load.Boxes.map((b) => b.Max.X)), rows: Math.max(...load.Boxes.map((b) => b.Max.Y)), cell: tile });
  for (const { Min, Max } of load.Boxes) {
    for (let row = Min.Y; row < Max.Y; row++) for (let col = Min.X; col < Max.X; col++) world.put(col, row, "solid");
  }
  const preset = loikka.preset("default", { body: { width: rules.Size.X * tile, height: rules.Size.Y * tile } });
  const inputs = new Int32Array(load.Starts.length);

  return timeRun(load, (ticks) => {
    const bodies = load.Starts.map((start) => world.body(preset, start.X * tile, start.Y * tile));
    world.setTick(0);
    for (const keys of ticks) {
      world.advance();
      for (let i = 0; i < bodies.length; i++) {
        inputs[i] = buttons[keys.charCodeAt(i) & 7];
        if (!batched) bodies[i].step(inputs[i]);
      }
      if (batched) loikka.step(bodies, inputs);
    }
    return bodies.map((body) => ({ X: body.x / tile, Y: body.y / tile }));
  });
}
