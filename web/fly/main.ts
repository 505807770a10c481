import { byId, messageOf, showProblem } from "./dom.ts";
import { Game } from "./game.ts";
import { fetchScene, fetchSetup, watchScene } from "./places.ts";
import { Sim } from "./sim.ts";

const PROBLEM_MILLISECONDS = 10_000;

function fail(error: unknown): void {
  showProblem(messageOf(error));
  byId("readout").hidden = true;
}

/** Says why there is no VR, for a while. The desktop goes on. */
function refused(error: unknown): void {
  const denied = error instanceof DOMException && ["NotAllowedError", "SecurityError"].includes(error.name);
  const text = denied ? "The browser was not allowed to use the headset. Allow it, and try again." : `VR could not start: ${messageOf(error)}`;
  showProblem(text);
  setTimeout(() => byId("cause").textContent === text && showProblem(""), PROBLEM_MILLISECONDS);
}

async function offerVR(game: Game): Promise<void> {
  const button = byId<HTMLButtonElement>("enter"), { xr } = navigator;
  const check = async (): Promise<void> => {
    const found = (await xr?.isSessionSupported("immersive-vr").catch(() => false)) ?? false;
    button.disabled = !found;
    button.textContent = found ? "Enter VR" : isSecureContext ? "No headset found" : "VR needs HTTPS or localhost";
  };
  xr?.addEventListener("devicechange", () => void check());
  button.onclick = () => {
    button.disabled = true;
    showProblem("");
    void game.playInVR(xr!).catch(refused).finally(() => (button.disabled = false));
  };
  await check();
}

async function start(): Promise<void> {
  byId("dismiss").onclick = () => showProblem("");
  const query = new URLSearchParams(location.search), seed = query.get("seed") ?? "1";
  if (!/^\d+$/.test(seed) || Number(seed) >= 2 ** 32) throw new Error(`The seed "${seed}" is not a whole number from 0 to 4294967295.`);
  const canvas = byId<HTMLCanvasElement>("view");
  const context = canvas.getContext("webgl2", { alpha: false, antialias: true, powerPreference: "high-performance" });
  if (!context) throw new Error("This page draws with WebGL 2, which this browser lacks or has turned off. Turn on graphics acceleration in its settings, or try another browser.");

  const [sim, setup] = await Promise.all([Sim.load(), fetchSetup()]);
  if (setup.Bird) sim.presets.push(setup.Bird);
  const scene = setup.Scene ? await fetchScene(setup) : undefined;
  const game = new Game(sim, context, { seed: Number(seed), scene, place: query.get("place") ?? scene?.name, bird: query.get("bird") ?? setup.Bird?.Name });
  showProblem(setup.Error);
  if (setup.Live) void watchScene(setup, (saved) => game.reload(saved));

  const { renderer } = game.stage;
  renderer.setAnimationLoop((time, frame) => {
    try {
      game.frame(time, frame);
    } catch (error) {
      console.error(error);
      renderer.setAnimationLoop(null);
      void renderer.xr.getSession()?.end();
      fail(error);
    }
  });
  await offerVR(game);
  Object.assign(window, { game }); // for the console, and for tests
}

start().catch(fail);
