// The playground: starts the simulation, wires the panels to it, and runs the frames.

import { Sim } from "../shared/sim";
import { compileGo } from "../shared/wasm";
import { messageOf, panel } from "./dom";
import { showFigures } from "./figures";
import { acceptFiles, fetchSetup, watchFiles } from "./files";
import { returnFocus, wireTabs } from "./focus";
import { Npcs } from "./npcs";
import { Player } from "./player";
import type { Methods } from "./protocol";
import { RemoteSim } from "./remote";
import { Solver } from "./solver";
import { MEANINGS } from "./sprites";
import { Stage } from "./stage";
import { TunePanel } from "./tune";
import { Workspace } from "./workspace";

function fail(error: unknown): void {
  panel("errors").textContent = `The playground has stopped: ${messageOf(error)}`;
  reportError(error);
}

async function start(): Promise<void> {
  wireTabs();
  const [module, setup] = await Promise.all([compileGo(), fetchSetup()]);
  if (!setup) throw new Error("setup.json is empty");
  const sim = await Sim.start<Methods>(module);
  const description = sim.call("describe", {});
  for (const meaning of description.meanings) MEANINGS.set(meaning.name, meaning);
  const work = new Workspace(sim, description, setup);
  const player = new Player(work);
  const stage = new Stage(work, player, new Solver(work, new RemoteSim(module)), new Npcs(work, new RemoteSim(module)), new RemoteSim(module));
  new TunePanel(work);
  acceptFiles(work);
  returnFocus(panel("stage"));

  let last: number | undefined;
  const frame = (now: number): void => {
    try {
      stage.run((now - (last ?? now)) / 1000);
      last = now;
      requestAnimationFrame(frame);
    } catch (error) {
      fail(error);
    }
  };
  stage.run(0);
  requestAnimationFrame(frame);
  document.body.classList.remove("loading");
  performance.mark("playable");
  showFigures(work, new RemoteSim(module));
  await watchFiles(work);
}

start().catch(fail);
