import {
  type BufferGeometry, Color, DataTexture, EquirectangularReflectionMapping, type FogExp2, Group, Light as Lamp, LinearFilter, type Material,
  type Object3D, ShaderMaterial, SRGBColorSpace, Texture, Vector3,
} from "three";
import type { Look, Scene } from "../types.ts";
import { buildings } from "./buildings.ts";
import { ground } from "./ground.ts";
import { gulls, posts, traffic, trees } from "./life.ts";
import { AIR, Light } from "./light.ts";
import { Rings } from "./rings.ts";
import { cityDaylight } from "./shadows.ts";
import { sky } from "./sky.ts";
import { conifers, mountains, valleyDaylight } from "./valley.ts";

/** All that is seen of a place. */
export class Scenery extends Group {
  readonly light: Light;
  /** What a scene's own materials reflect. */
  readonly environment: Texture | null = null;
  private readonly rings: Rings;

  constructor(look: Look, model: Object3D | undefined) {
    super();
    const { City: city, Valley: valley, Plan: plan } = look;
    let light: Light;
    if (city) {
      light = new Light(cityDaylight(city, plan));
      this.add(sky(light), ground(light, city, plan), buildings(light, city), trees(light, city), traffic(light, city, plan));
    } else if (valley) {
      light = new Light(valleyDaylight(valley));
      this.add(sky(light), mountains(light, valley), conifers(light, valley));
    } else {
      light = new Light({ sunward: new Vector3(1, 1.4, 1.2).normalize(), air: { ...AIR, haze: 1 / 6000 } });
      this.environment = surroundings();
      this.add(sky(light, look.Ground), model!);
      // Blender's lamps come in physical units, and would burn out a picture that has a sun already.
      // A light on no layer is left out, and what hangs under it is not.
      model!.traverse((part) => part instanceof Lamp && part.layers.disableAll());
    }
    this.light = light;
    this.rings = new Rings(light, look.Course.Rings);
    this.add(this.rings, gulls(light, look), posts(light, look.Boxes));
  }

  update(scene: Scene, seconds: number, fog: FogExp2): void {
    this.rings.update(scene.Race.Passed);
    this.light.update(seconds, scene.Seconds, scene.Submerged, fog);
  }

  /** Leaves the graph, and frees what the graphics card holds of it. */
  discard(): void {
    this.removeFromParent();
    this.environment?.dispose();
    this.traverse((part) => {
      const { geometry, material = [] } = part as { geometry?: BufferGeometry; material?: Material | Material[] };
      geometry?.dispose();
      for (const each of [material].flat()) {
        const held: unknown[] = each instanceof ShaderMaterial ? Object.values(each.uniforms).map(({ value }) => value as unknown) : Object.values(each);
        for (const value of held) if (value instanceof Texture) value.dispose();
        each.dispose();
      }
    });
  }
}

/** The sky and the ground, blurred. Metal would be black without them. */
function surroundings(): Texture {
  const width = 64, height = 32, pixels = new Uint8Array(4 * width * height), colour = new Color();
  for (let i = 0; i < width * height; i++) {
    const up = (2 * Math.floor(i / width)) / (height - 1) - 1;
    const hex = colour.set(AIR.horizon).lerp(new Color(up > 0 ? AIR.fill : "#70705f"), Math.min(1, 3 * Math.abs(up))).getHex();
    pixels.set([hex >> 16, (hex >> 8) & 255, hex & 255, 255], 4 * i);
  }
  return Object.assign(new DataTexture(pixels, width, height), {
    mapping: EquirectangularReflectionMapping, colorSpace: SRGBColorSpace, magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true,
  });
}
