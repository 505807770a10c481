// Reads a job from standard input, and writes its result to standard output.
import { json } from "node:stream/consumers";
import { time } from "./crowd.ts";
import type { Job, Timing, Vec } from "./job.ts";

async function work({ Peer, Rules, SetUp, Packages, Workload, Scenes = [] }: Job): Promise<Timing | Vec[][]> {
  if (Workload && Peer.startsWith("Loikka")) {
    const { timeLoikka } = await import("./loikka.ts");
    return timeLoikka(Packages, Rules, Workload, Peer === "Loikka, batched");
  }
  if (Workload) {
    const peer = await (Peer === "Rapier" ? import("./rapier.ts") : import("./box2d.ts"));
    return time(Rules, Workload, peer.onBoxes(Rules, Workload.Boxes, SetUp));
  }
  const { play } = await import("./rapier.ts");
  return Scenes.map((scene) => play(Rules, scene, SetUp));
}

const result = JSON.stringify(await work((await json(process.stdin)) as Job));
// Box2D's idle threads would keep Node alive.
process.stdout.write(result, () => process.exit(0));
