// The light that all the scenery shares: sky, sun, haze and shadows.

import {
  type BufferGeometry, Color, type FogExp2, InstancedBufferAttribute, InstancedBufferGeometry, type IUniform, Mesh, ShaderMaterial, type Texture, type Vector3,
} from "three";

/** A place's light. Its maps cover a square of side extent round the origin. */
export interface Daylight { sunward: Vector3; air: typeof AIR; extent?: number; shadowTops?: Texture; groundShade?: Texture; landMap?: Texture }

export const AIR = { sun: "#ffe0b0", zenith: "#2f7cc8", horizon: "#e4dccd", fill: "#8ea6d2", haze: 1 / 2100 };
const WATER = { sun: "#9fe8e0", zenith: "#55c2d8", horizon: "#0d5670", fill: "#3f8fb0", haze: 1 / 170 };

const COMMON = /* glsl */ `
uniform vec3 sunward, sun, zenith, horizon, fill;
uniform float haze, time, weatherTime, submerged, extent;
varying vec3 place;

vec3 rgb(float r, float g, float b) { return pow(vec3(r, g, b) / 255., vec3(2.2)); }

float hash(vec2 p) {
  vec2 q = fract(p * vec2(.3183, .3679) + .137) * 41.;
  return fract(q.x * q.y * (q.x + q.y));
}
`;

const VERTEX = /* glsl */ `
void show(vec3 at) {
  place = at;
  gl_Position = projectionMatrix * viewMatrix * vec4(at, 1.);
}
`;

const FRAGMENT = /* glsl */ `
uniform sampler2D shadowTops, groundShade, landMap;

float noise(vec2 p) {
  vec2 cell = floor(p), t = smoothstep(0., 1., p - cell), step = vec2(1., 0.);
  return mix(mix(hash(cell), hash(cell + step), t.x), mix(hash(cell + step.yx), hash(cell + 1.), t.x), t.y);
}

// The share of this pixel that lies in stripes of that width, one in the middle of each unit of x.
// Averaging over the pixel keeps far windows from shimmering, which a headset makes much worse.
float stripes(float x, float width) {
  float pixel = max(fwidth(x), 1e-3);
  vec2 ends = x - .5 + .5 * width + vec2(-.7, .7) * pixel;
  vec2 covered = floor(ends) * width + min(fract(ends), width);
  return (covered.y - covered.x) / (1.4 * pixel);
}

float below(float x, float edge) { return clamp((edge - x) / max(fwidth(x), 1e-4) + .5, 0., 1.); }

vec3 skyColour(vec3 way) {
  float up = max(way.y, 0.), toSun = max(dot(way, sunward), 0.);
  toSun *= toSun * toSun;
  return mix(horizon, zenith, 1. - exp(-up * mix(5., 1.4, submerged))) + sun * toSun * (.22 + .3 * toSun * toSun * toSun) * (1. - .8 * submerged);
}

float sunlit(vec3 at) {
  return smoothstep(-1.6, .4, at.y - 255. * texture2D(shadowTops, at.xz / extent + .5).r);
}

vec3 lit(vec3 colour, vec3 normal, float inSun, float open) {
  vec3 ambient = mix(sun * .16 + fill * .3, fill, normal.y * .5 + .5) * .8;
  return colour * (ambient * open + sun * 1.5 * inSun * max(dot(normal, sunward), 0.));
}

vec4 toScreen(vec3 colour) {
  vec3 over = max(colour - .7, 0.);
  return linearToOutputTexel(vec4(colour - over + over / (1. + over / .3), 1.));
}

vec4 hazedAt(vec3 colour, vec3 way, float far) {
  way.y = mix(min(way.y, .04), way.y, submerged);
  return toScreen(mix(skyColour(way), colour, exp(-pow(far * haze, 1.25))));
}

vec4 hazed(vec3 colour) { return hazedAt(colour, normalize(place - cameraPosition), distance(place, cameraPosition)); }
`;

export interface Shader {
  vertex: string;
  fragment: string;
  /** Declarations that both stages need. */
  shared?: string;
  uniforms?: Record<string, IUniform>;
}

export class Light {
  readonly sunward: Vector3;
  private readonly air: typeof AIR;
  private readonly uniforms;

  constructor({ sunward, air, extent = 1, shadowTops, groundShade, landMap }: Daylight) {
    const colour = (): IUniform<Color> => ({ value: new Color() });
    this.sunward = sunward;
    this.air = air;
    this.uniforms = {
      sunward: { value: sunward }, sun: colour(), zenith: colour(), horizon: colour(), fill: colour(),
      haze: { value: 0 }, time: { value: 0 }, weatherTime: { value: 0 }, submerged: { value: -1 }, extent: { value: extent },
      shadowTops: { value: shadowTops ?? null }, groundShade: { value: groundShade ?? null }, landMap: { value: landMap ?? null },
    };
  }

  /** Moves on by some seconds. weatherTime is the simulation's own, by which thermals drift. */
  update(seconds: number, weatherTime: number, submerged: boolean, fog: FogExp2): void {
    const u = this.uniforms;
    u.time.value += seconds;
    u.weatherTime.value = weatherTime;
    if (u.submerged.value === Number(submerged)) return;
    const medium = submerged ? WATER : this.air;
    u.submerged.value = Number(submerged);
    fog.density = u.haze.value = medium.haze;
    fog.color.set(medium.horizon);
    for (const name of ["sun", "zenith", "horizon", "fill"] as const) u[name].value.set(medium[name]);
  }

  /** Returns a mesh that its shader places in the world. */
  mesh(geometry: BufferGeometry, shader: Shader): Mesh<BufferGeometry, ShaderMaterial> {
    const head = COMMON + (shader.shared ?? "");
    const mesh = new Mesh(geometry, new ShaderMaterial({
      uniforms: { ...this.uniforms, ...shader.uniforms },
      vertexShader: head + VERTEX + shader.vertex,
      fragmentShader: head + FRAGMENT + shader.fragment,
    }));
    mesh.frustumCulled = false;
    return mesh;
  }
}

/** Returns a shape that is drawn once for each row. A row's eight numbers are the attributes a and b. */
export function repeated(shape: BufferGeometry, rows: number[][]): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  geometry.setIndex(shape.index).setAttribute("position", shape.getAttribute("position")).setAttribute("normal", shape.getAttribute("normal"));
  for (const [name, from] of [["a", 0], ["b", 4]] as const) {
    geometry.setAttribute(name, new InstancedBufferAttribute(Float32Array.from(rows.flatMap((row) => row.slice(from, from + 4))), 4));
  }
  geometry.instanceCount = rows.length;
  return geometry;
}

/** Returns a black canvas to paint a map on, in metres from its middle. */
export function sheet(size: number, extent: number): CanvasRenderingContext2D {
  const pen = Object.assign(document.createElement("canvas"), { width: size, height: size }).getContext("2d", { willReadFrequently: true })!;
  pen.fillRect(0, 0, size, size);
  pen.setTransform(size / extent, 0, 0, size / extent, size / 2, size / 2);
  return pen;
}
