// The mountains, the lake and the woods.

import { BufferAttribute, BufferGeometry, CanvasTexture, ConeGeometry, DataTexture, LinearFilter, MathUtils, type Mesh, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { HeightField, Valley } from "../types.ts";
import { type Daylight, type Light, repeated, sheet } from "./light.ts";

const SUN = new Vector3(0.62, 1, 1.15).normalize();
const AIR = { sun: "#ffe2b4", zenith: "#2a6fc4", horizon: "#c9d9e8", fill: "#86a4dc", haze: 1 / 3800 };
/** The map of the land holds heights up to this, in metres. */
const TOP = 800;

const extentOf = ({ Cell, Columns }: HeightField): number => Cell * Columns;

/** The map of the land holds sunlight (red), open sky (green) and height (blue). */
export function valleyDaylight({ Land, Conifers }: Valley): Daylight {
  const { Columns: side, Cell, Heights } = Land, extent = extentOf(Land), pixels = new Uint8Array(4 * side * side);
  const height = (col: number, row: number): number => Heights[MathUtils.clamp(Math.round(row), 0, side - 1) * side + MathUtils.clamp(Math.round(col), 0, side - 1)];
  const flat = Math.hypot(SUN.x, SUN.z);
  for (let i = 0; i < Heights.length; i++) {
    const col = i % side, row = Math.floor(i / side), own = Math.max(Heights[i], 0);
    let skyline = 0, around = 0;
    for (let far = 2; far < 130; far *= 1.12) skyline = Math.max(skyline, (height(col + (far * SUN.x) / flat, row + (far * SUN.z) / flat) - own) / (far * Cell));
    for (let k = 0; k < 8; k++) around += Math.max(0, height(col + 5 * Math.cos(0.785 * k), row + 5 * Math.sin(0.785 * k)) - own) / (40 * Cell);
    const sunny = 1 - MathUtils.smoothstep(skyline, SUN.y / flat - 0.1, SUN.y / flat + 0.12);
    pixels.set([255 * sunny, 255 * Math.max(0.3, 1 - 1.3 * around), (255 * Math.min(own, TOP)) / TOP, 255], 4 * i);
  }
  const landMap = Object.assign(new DataTexture(pixels, side, side), { magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true });

  const pen = sheet(2048, extent);
  pen.fillStyle = "#f00";
  for (const { Foot, Height } of Conifers) {
    const x = (-Height * SUN.x) / SUN.y, z = (-Height * SUN.z) / SUN.y;
    pen.beginPath();
    pen.ellipse(Foot.X + 0.35 * x, Foot.Z + 0.35 * z, 0.5 * Math.hypot(x, z), 0.2 * Height, Math.atan2(z, x), 0, 2 * Math.PI);
    pen.fill();
  }
  return { sunward: SUN, air: AIR, extent, landMap, groundShade: Object.assign(new CanvasTexture(pen.canvas), { flipY: false }) };
}

/** The same triangles that the step collides with. The rim lies on the sea's bed, and is drawn out to the horizon. */
function landShape({ Corner, Cell, Columns: side, Heights }: HeightField): BufferGeometry {
  const points = new Float32Array(3 * Heights.length), faces: number[] = [];
  Heights.forEach((height, i) => {
    const col = i % side, row = Math.floor(i / side), out = col % (side - 1) === 0 || row % (side - 1) === 0 ? 12 : 1;
    points.set([out * (Corner.X + col * Cell), height, out * (Corner.Z + row * Cell)], 3 * i);
    if (col < side - 1 && row < side - 1) faces.push(i, i + side, i + 1, i + 1, i + side, i + side + 1);
  });
  const shape = new BufferGeometry().setIndex(faces).setAttribute("position", new BufferAttribute(points, 3));
  shape.computeVertexNormals();
  return shape;
}

/** The lake is painted on its own bed, where the eye's ray crosses the surface, so that no shore flickers. */
export function mountains(light: Light, { Land }: Valley): Mesh {
  const mesh = light.mesh(landShape(Land), {
    uniforms: { top: { value: TOP } },
    shared: "varying vec3 facing;",
    vertex: "void main() { facing = normal; show(position); }",
    fragment: /* glsl */ `
      uniform float top;

      vec3 mapAt(vec2 at) { return texture2D(landMap, at / extent + .5).rgb; }

      vec3 land(float far) {
        vec2 p = place.xz;
        vec3 map = mapAt(p), normal = normalize(facing);
        float broad = noise(p * .011), patches = noise(p * .047 + place.y * .03), fine = (noise(p * .31 + place.y * .4) - .5) / (1. + far * .002);
        float grain = (noise(p * 2.7 + place.y * 2.) - .5) / (1. + far * .03), high = place.y + 90. * (broad - .5) + 30. * (patches - .5);

        vec3 grass = mix(rgb(74., 122., 52.), rgb(146., 164., 66.), .6 * broad + .4 * patches + .3 * fine);
        grass = mix(grass, rgb(142., 132., 84.), smoothstep(150., 300., high));
        float strata = noise(vec2(place.y * .16 + 3. * patches, (p.x + p.y) * .012));
        vec3 rock = mix(rgb(96., 92., 96.), rgb(164., 152., 140.), .6 * strata + .4 * patches + .6 * fine);
        float bare = smoothstep(.74, .66, normal.y + .14 * (patches - .5) + .1 * fine - .3 * smoothstep(200., 380., high));
        float snow = smoothstep(-.04, .04, (high - 400.) / 260. + normal.y - .72 + .12 * fine) * smoothstep(260., 320., high);
        vec3 colour = mix(mix(grass, rock, bare), rgb(244., 246., 252.), snow);
        colour = mix(rgb(204., 190., 152.), colour, smoothstep(.5, 1.3, place.y + 1.6 * fine));

        // Bare rock is lit partly by its own faces, which gives it edges.
        vec3 face = normalize(cross(dFdx(place), dFdy(place)));
        normal = normalize(mix(normal, face, .5 * bare) + vec3(fine + .5 * (patches - .5), 0., .5 * (strata - .5)) * (.15 + .55 * bare) * (1. - .6 * snow));
        float wooded = texture2D(groundShade, p / extent + .5).r;
        return lit(colour * (1. + .28 * grain * (1. - snow)), normal, map.r * (1. - .85 * wooded), map.g);
      }

      // What the lake mirrors: the sky, or the mountain that a few steps along the ray run into.
      vec3 mirrored(vec3 from, vec3 way) {
        vec3 colour = skyColour(way);
        float far = 1500.;
        for (int i = 0; i < 8; i++) {
          vec3 at = from + way * far, map = mapAt(at.xz);
          float height = map.b * top;
          vec3 slope = mix(mix(rgb(52., 88., 52.), rgb(128., 122., 116.), smoothstep(120., 280., height)), vec3(.85), smoothstep(380., 480., height));
          slope = mix(lit(slope, vec3(0., 1., 0.), .7 * map.r, map.g), horizon, far * haze * .7);
          colour = mix(colour, slope, smoothstep(-.02, .02, (height - at.y) / far));
          far *= .66;
        }
        return colour;
      }

      vec3 lake(vec3 bed, vec3 way, float far, float through) {
        vec3 at = cameraPosition + way * far;
        vec2 p = at.xz, slope = vec2(noise(p * vec2(.3, .12) - time * .3), noise(p * vec2(.16, .33) + time * .25)) - .5;
        slope += (vec2(noise(p * 1.5 - time * .7), noise(p * 1.2 + time * .6)) - .5) / (1. + far * .03);
        slope *= .11 / (1. + far * .003);
        vec3 bounced = reflect(way, normalize(vec3(slope.x, 1., slope.y)));
        bounced.y = abs(bounced.y);
        float inSun = mapAt(p).r, mirror = .07 + .85 * pow(1. + way.y, 4.);
        vec3 water = mix(rgb(10., 84., 112.) * (.65 + .35 * inSun), bed, exp(-(through * .3 - place.y) * vec3(.5, .1, .085)));
        return mix(water, mirrored(at, bounced), mirror * smoothstep(0., -.4, place.y)) + sun * inSun * pow(max(dot(bounced, sunward), 0.), 300.);
      }

      void main() {
        vec3 ray = place - cameraPosition;
        float far = length(ray);
        vec3 colour = land(far), way = ray / far;
        if (submerged > 0.) {
          float ripple = noise(place.xz * .5 + time * .5) + noise(place.xz * .8 - time * .4);
          colour *= vec3(.45, .8, .85) * (1. + .5 * smoothstep(.2, 0., abs(ripple - 1.)) / (1. + far * .05));
        } else if (place.y < 0.) {
          float dry = far * max(cameraPosition.y, 0.) / (max(cameraPosition.y, 0.) - place.y);
          gl_FragColor = hazedAt(lake(colour, way, dry, far - dry), way, dry);
          return;
        }
        gl_FragColor = hazed(colour);
      }`,
  });
  mesh.renderOrder = 1;
  return mesh;
}

export function conifers(light: Light, { Conifers }: Valley): Mesh {
  const tier = (radius: number, foot: number, tip: number): BufferGeometry =>
    new ConeGeometry(radius, tip - foot, 5, 1, true).translate(0, (tip + foot) / 2, 0).rotateY(9 * foot);
  const shape = mergeGeometries([tier(0.25, -0.04, 0.6), tier(0.19, 0.3, 0.8), tier(0.125, 0.58, 1)]);
  return light.mesh(repeated(shape, Conifers.map(({ Foot, Height, Tint }) => [Foot.X, Foot.Y, Foot.Z, Height, Tint, 0, 0, 0])), {
    shared: "varying vec3 paint, facing;",
    vertex: /* glsl */ `
      attribute vec4 a, b;
      void main() {
        float c = cos(b.x * 90.), s = sin(b.x * 90.);
        mat3 turn = mat3(c, 0., s, 0., 1., 0., -s, 0., c);
        paint = b.x > .9 ? rgb(214., 160., 56.) : mix(rgb(36., 80., 56.), rgb(84., 124., 60.), b.x);
        paint *= .55 + .7 * position.y;
        facing = turn * normal;
        show(a.xyz + turn * position * a.w);
      }`,
    fragment: "void main() { gl_FragColor = hazed(lit(paint, normalize(facing), texture2D(landMap, place.xz / extent + .5).r, 1.)); }",
  });
}
