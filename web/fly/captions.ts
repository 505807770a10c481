// The two lines of text that the player sees, in VR and out of it.

import { howToFlap } from "./lesson.ts";
import { type Device, Mode, type Ring, type Scene } from "./types.ts";
import { lengthOf, wrap } from "./vectors.ts";

export function clock(seconds: number, decimals: number): string {
  const units = Math.floor(seconds * 10 ** decimals + 1e-6) / 10 ** decimals, rest = units % 60;
  return `${Math.floor(units / 60)}:${rest < 10 ? "0" : ""}${rest.toFixed(decimals)}`;
}

/** An arrow toward the next ring, as seen from above. */
function bearing({ Position, View }: Scene, { Middle }: Ring): string {
  const left = wrap(Math.atan2(Position.X - Middle.X, Position.Z - Middle.Z) - (View.Heading * Math.PI) / 180);
  return "↑↖←↙↓↘→↗".at(Math.round(left / (Math.PI / 4)) % 8)!;
}

export function status(scene: Scene, rings: Ring[]): string {
  const { Passed, Seconds } = scene.Race, next = rings[Passed];
  const race = next ? `${bearing(scene, next)} ${Passed + 1} of ${rings.length}` : "Finished";
  const speed = scene.Mode === Mode.Perched ? 0 : lengthOf(scene.Report.Air);
  const instruments = [`${speed.toFixed(0)} m/s`, `${Math.round(scene.Position.Y)} m`];
  return [...(rings.length > 0 ? [race, clock(Seconds, next ? 0 : 2)] : []), ...instruments].join("  ·  ");
}

export function hint({ Mode: mode, Report }: Scene, device: Device, watching: boolean, teaching: boolean): string {
  if (watching && mode !== Mode.Perched) return "The scripted pilot is flying. Steer to take over.";
  if (mode === Mode.Perched) return teaching ? "" : howToFlap(device);
  if (Report.InWater) return "Flap to swim. Tip your wings forward to dive, or level them to come up.";
  return Report.Stall > 0.6 ? "Stalled: tip your wings forward." : "";
}
