import { CylinderGeometry, Group, TorusGeometry } from "three";
import type { Ring } from "../types.ts";
import { type Light, repeated } from "./light.ts";

/** The course. The next ring is gold, with a beam above it that shows over the roofs; later ones are white. */
export class Rings extends Group {
  private readonly passed = { value: 0 };

  constructor(light: Light, rings: Ring[]) {
    super();
    const rows = rings.map(({ Middle, Normal, Radius }, i) => [Middle.X, Middle.Y, Middle.Z, Radius, Normal.X, Normal.Y, Normal.Z, i]);
    const common = { uniforms: { passed: this.passed }, shared: "uniform float passed; varying vec3 facing; varying float ahead;" };
    const hoops = light.mesh(repeated(new TorusGeometry(1, 0.06, 8, 48), rows), {
      ...common,
      vertex: /* glsl */ `
        attribute vec4 a, b;
        void main() {
          ahead = b.w - passed;
          vec3 across = normalize(cross(abs(b.y) < .9 ? vec3(0., 1., 0.) : vec3(1., 0., 0.), b.xyz));
          mat3 turn = mat3(across, cross(b.xyz, across), b.xyz);
          facing = turn * normal;
          show(a.xyz + turn * (position + normal * (ahead == 0. ? .025 : -.02)) * a.w * step(0., ahead));
        }`,
      fragment: /* glsl */ `
        void main() {
          float shine = .8 + .25 * dot(normalize(facing), sunward);
          gl_FragColor = ahead < .5 ? toScreen(rgb(255., 170., 30.) * shine * (1.3 + .15 * sin(time * 3.))) : hazed(vec3(shine));
        }`,
    });
    const beam = light.mesh(repeated(new CylinderGeometry(0.5, 0.25, 1, 8, 1, true).translate(0, 0.5, 0), rows), {
      ...common,
      vertex: /* glsl */ `
        attribute vec4 a, b;
        void main() {
          facing = position;
          show(a.xyz + vec3(position.x, position.y * 220. + a.w * 1.08, position.z) * float(b.w == passed));
        }`,
      fragment: "void main() { gl_FragColor = vec4(toScreen(rgb(255., 190., 70.)).rgb, .6 * (1. - facing.y)); }",
    });
    Object.assign(beam.material, { transparent: true, depthWrite: false });
    this.add(hoops, beam);
  }

  update(passed: number): void {
    this.passed.value = passed;
  }
}
