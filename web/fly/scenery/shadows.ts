// The city's shadows, which are worked out once.

import { CanvasTexture, DataTexture, LinearFilter, RedFormat, Vector3 } from "three";
import type { City, Plan } from "../types.ts";
import { AIR, type Daylight, sheet } from "./light.ts";

/** Shadows fall 1 m west and 2 m north for each DROP metres of height. */
const DROP = 1.25;

export function cityDaylight(city: City, plan: Plan): Daylight {
  const extent = plan.Side * plan.Pitch + 200;
  return { sunward: new Vector3(1, DROP, 2).normalize(), air: AIR, extent, shadowTops: shadowTops(city, extent), groundShade: groundShade(city, extent) };
}

/** Maps the height, in metres, below which each place is in the shadow of a building. */
function shadowTops(city: City, extent: number): DataTexture {
  const size = 1536, perMetre = size / extent;
  const texel = (metres: number): number => Math.round(metres * perMetre + size / 2);
  const roofs = new Float32Array(size * size), tops = new Uint8Array(size * size);
  for (const { Min, Max } of city.Solids) {
    if (Max.X - Min.X < 4.5) continue; // too thin for the map
    for (let row = texel(Min.Z); row < texel(Max.Z); row++) {
      for (let i = row * size + texel(Min.X); i < row * size + texel(Max.X); i++) roofs[i] = Math.max(roofs[i], Max.Y);
    }
  }
  for (let i = size * (size - 2) - 2; i >= 0; i--) {
    const cast = Math.max(0, roofs[i + 2 * size + 1] - DROP / perMetre);
    tops[i] = Math.min(cast, 255);
    roofs[i] = Math.max(roofs[i], cast);
  }
  const texture = new DataTexture(tops, size, size, RedFormat);
  texture.magFilter = texture.minFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

/** Paints the ground red where it is in shadow, and green where buildings crowd out the sky. */
function groundShade(city: City, extent: number): CanvasTexture {
  const sharp = sheet(2048, extent), soft = sheet(256, extent);
  sharp.fillStyle = "#f00";
  soft.fillStyle = "#0f0";
  for (const { Min, Max } of city.Solids) {
    const low = Min.Y / DROP, high = Max.Y / DROP;
    sharp.beginPath();
    for (const [x, z, slide] of [[Max.X, Max.Z, low], [Min.X, Max.Z, low], [Min.X, Max.Z, high], [Min.X, Min.Z, high], [Max.X, Min.Z, high], [Max.X, Min.Z, low]] as const) {
      sharp.lineTo(x - slide, z - 2 * slide);
    }
    sharp.fill();
    if (Min.Y === 0 && Max.Y > 3) soft.fillRect(Min.X - 1, Min.Z - 1, Max.X - Min.X + 2, Max.Z - Min.Z + 2);
  }
  for (const { Foot, Height } of city.Trees) {
    const slide = (0.62 * Height) / DROP;
    sharp.beginPath();
    sharp.ellipse(Foot.X - slide, Foot.Z - 2 * slide, 0.65 * Height, 0.32 * Height, Math.atan2(2, 1), 0, 2 * Math.PI);
    sharp.fill();
  }
  sharp.globalCompositeOperation = "lighter";
  sharp.drawImage(soft.canvas, -extent / 2, -extent / 2, extent, extent);
  const texture = new CanvasTexture(sharp.canvas);
  texture.flipY = false;
  return texture;
}
