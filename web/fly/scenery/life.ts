// What gives a place its scale: trees, traffic, the perch, and the birds that mark the thermals.

import { BoxGeometry, BufferGeometry, CylinderGeometry, DoubleSide, IcosahedronGeometry, type Mesh, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { type Box, type City, Land, type Look, type Plan } from "../types.ts";
import { type Light, repeated } from "./light.ts";

const PAINTED = {
  shared: "varying vec3 paint, facing;",
  fragment: "void main() { gl_FragColor = hazed(lit(paint, normalize(facing), sunlit(place), 1.)); }",
};

/** The nth of a sequence that spreads evenly from 0 to 1. */
const scatter = (n: number, stride = 0.618034): number => (n * stride) % 1;

export function trees(light: Light, city: City): Mesh {
  const shape = mergeGeometries([
    new IcosahedronGeometry(0.33).translate(0, 0.67, 0),
    new IcosahedronGeometry(0.22).rotateY(1).translate(0.2, 0.52, 0.05),
    new IcosahedronGeometry(0.2).rotateX(1).translate(-0.16, 0.5, -0.13),
    new CylinderGeometry(0.02, 0.035, 0.5, 4, 1, true).translate(0, 0.25, 0).toNonIndexed(),
  ]);
  const rows = city.Trees.map(({ Foot, Height, Tint }) => [Foot.X, Foot.Y, Foot.Z, Height, Tint, 0, 0, 0]);
  return light.mesh(repeated(shape, rows), {
    ...PAINTED,
    vertex: /* glsl */ `
      attribute vec4 a, b;
      void main() {
        float c = cos(b.x * 90.), s = sin(b.x * 90.);
        mat3 turn = mat3(c, 0., s, 0., 1., 0., -s, 0., c);
        vec3 leaf = b.x > .88 ? rgb(206., 146., 58.) : mix(rgb(62., 112., 62.), rgb(138., 162., 66.), b.x);
        paint = length(position.xz) < .04 && position.y < .51 ? rgb(84., 64., 50.) : leaf * (.45 + .75 * position.y);
        facing = turn * normal;
        show(a.xyz + turn * position * a.w);
      }`,
  });
}

/** Cars drive along each unbroken row and column of blocks, on its own half of the street. */
export function traffic(light: Light, city: City, { Side, Pitch }: Plan): Mesh {
  const rows: number[][] = [];
  for (const southward of [0, 1]) {
    for (let line = 0; line < Side; line++) {
      const dry = (i: number): boolean => i < Side && city.Blocks[southward ? i * Side + line : line * Side + i] !== Land.Water;
      for (let first = 0, end: number; first < Side; first = end + 1) {
        for (end = first; dry(end); ) end++;
        for (let car = 0; car < 2 * (end - first); car++) {
          const way = car % 2 ? 1 : -1, lane = (line + 0.5 - Side / 2) * Pitch + way * (southward ? 1 : -1) * (Pitch / 2 - 2.2);
          const start = (car + scatter(rows.length)) / (2 * (end - first));
          rows.push([lane, (first - Side / 2) * Pitch, (end - first) * Pitch, southward, way * (7 + 3 * scatter(line)), start, scatter(rows.length, 0.7548), 0]);
        }
      }
    }
  }
  const shape = mergeGeometries([new BoxGeometry(4.2, 0.7, 1.8).translate(0, 0.5, 0), new BoxGeometry(2.2, 0.55, 1.6).translate(0, 1.14, 0)]);
  return light.mesh(repeated(shape, rows), {
    ...PAINTED,
    vertex: /* glsl */ `
      attribute vec4 a, b;
      void main() {
        vec3 paints[5] = vec3[](rgb(236., 236., 232.), rgb(240., 190., 50.), rgb(190., 52., 46.), rgb(52., 92., 150.), rgb(50., 54., 62.));
        paint = position.y > .86 && normal.y == 0. ? rgb(40., 52., 66.) : paints[int(b.z * 4.999)];
        float along = fract(b.y + time * b.x / a.z) * a.z, grown = clamp(min(along, a.z - along) / 4., 0., 1.) * (1. - submerged);
        mat3 turn = a.w > 0. ? mat3(0., 0., 1., 0., 1., 0., -1., 0., 0.) : mat3(1.);
        facing = turn * normal;
        show((a.w > 0. ? vec3(a.x, 0., a.y + along) : vec3(a.y + along, 0., a.x)) + turn * position * grown);
      }`,
  });
}

/** Gulls circle up each thermal, which shows where it is. Under water they pass for rays. */
export function gulls(light: Light, { Thermals, Wind }: Look): Mesh {
  const half = [[0, 0, -0.3], [0.45, 0.14, -0.16], [0, 0, 0.25], [0.45, 0.14, -0.16], [1, 0.04, 0.16], [0.4, 0.12, 0.1], [0, 0, 0.25], [0.45, 0.14, -0.16], [0.4, 0.12, 0.1]] as const;
  const shape = new BufferGeometry().setFromPoints([1, -1].flatMap((side) => half.map(([x, y, z]) => new Vector3(side * x, y, z))));
  shape.computeVertexNormals();
  const rows = Thermals.flatMap(({ Base, Radius, Height, Life }) =>
    Array.from({ length: 48 }, (_, n) => [Base.X, Base.Z, Radius * (0.2 + 0.4 * scatter(n)), 0.8 * Height, n / 48, scatter(n, 0.7548), Life, Base.Y]));
  const mesh = light.mesh(repeated(shape, rows), {
    ...PAINTED,
    uniforms: { wind: { value: [Wind.X, Wind.Z] } },
    vertex: /* glsl */ `
      attribute vec4 a, b;
      uniform vec2 wind;
      void main() {
        // They drift, come and go as a flight.Thermal does.
        float age = b.z > 0. ? fract(weatherTime / b.z + .1) : .1, there = smoothstep(0., .1, min(age, 1. - age));
        vec2 foot = a.xy + wind * (age - .1) * b.z;
        float risen = fract(b.x + time * 2. / a.w), angle = 6.2832 * b.y + time * 9. / a.z;
        vec3 outward = vec3(cos(angle), 0., sin(angle)), back = vec3(outward.z, 0., -outward.x), up = vec3(0., 1., 0.);
        vec3 shape = position + up * position.x * position.x * .15 * sin(time * 4. + b.y * 50.);
        vec3 banked = (outward * .92 + up * .38) * shape.x + (up * .92 - outward * .38) * shape.y + back * shape.z;
        paint = vec3(abs(position.x) > .9 ? .05 : .95);
        facing = up;
        show(vec3(foot.x, b.w + 18. + risen * a.w, foot.y) + outward * a.z + banked * 2. * there * min(1., 20. * min(risen, 1. - risen)));
      }`,
  });
  mesh.material.side = DoubleSide;
  return mesh;
}

/** Plain wooden boxes, such as a perch. */
export function posts(light: Light, boxes: Box[]): Mesh {
  const rows = boxes.map(({ Min, Max }) => [Min.X, Min.Y, Min.Z, 0, Max.X - Min.X, Max.Y - Min.Y, Max.Z - Min.Z, 0]);
  return light.mesh(repeated(new BoxGeometry().translate(0.5, 0.5, 0.5), rows), {
    ...PAINTED,
    vertex: /* glsl */ `
      attribute vec4 a, b;
      void main() {
        paint = rgb(150., 116., 84.);
        facing = normal;
        show(a.xyz + position * b.xyz);
      }`,
  });
}
