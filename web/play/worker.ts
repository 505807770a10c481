// The other end of a RemoteSim.

import { Sim } from "../shared/sim";
import type { Methods } from "./protocol";
import type { Request } from "./remote";

let started: Promise<Sim<Methods>> | undefined;

onmessage = ({ data }: MessageEvent<Request>) => {
  if ("module" in data) started = Sim.start(data.module);
  else started?.then((sim) => postMessage(sim.ask(data.method, data.args))).catch(reportError);
};
