// Where the player can fly: the places that are made from a seed, and a scene that lies beside the page.

import { LoadingManager, type Object3D } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { messageOf, showProblem } from "./dom.ts";
import type { Setup } from "./types.ts";

const POLL_MILLISECONDS = 400;

export interface OwnScene { name: string; hash: string; glb: ArrayBuffer; model: Object3D }

async function fetched(name: string): Promise<Response> {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return response;
}

export const fetchSetup = async (): Promise<Setup> => (await (await fetched("setup.json")).json()) as Setup;

export async function fetchScene({ Scene, Hash }: Setup): Promise<OwnScene> {
  const glb = await (await fetched("scene.glb")).arrayBuffer();
  // The command packs all into the file. Should an address be left in it all the same, it leads nowhere.
  const sealed = new LoadingManager().setURLModifier((url) => (url.startsWith("blob:") ? url : "blob:"));
  try {
    return { name: Scene, hash: Hash, glb, model: (await new GLTFLoader(sealed).parseAsync(glb, "")).scene };
  } catch (error) {
    throw new Error(`${Scene} cannot be drawn: ${messageOf(error)}`, { cause: error });
  }
}

/** Hands over each new save of the scene. A save that cannot be read is shown, and the last good one stays. */
export async function watchScene(setup: Setup, take: (scene: OwnScene) => void): Promise<never> {
  for (;;) {
    await new Promise((later) => setTimeout(later, POLL_MILLISECONDS));
    const before = setup;
    setup = await fetchSetup().catch(() => before); // the command may be starting again
    if (setup.Error !== before.Error) showProblem(setup.Error);
    if (setup.Hash === before.Hash || !setup.Scene) continue;
    try {
      take(await fetchScene(setup));
      showProblem(setup.Error);
    } catch (error) {
      showProblem(messageOf(error));
    }
  }
}
