import { BackSide, IcosahedronGeometry, type Mesh } from "three";
import type { Light } from "./light.ts";

/** The sun, clouds and far hills; under water, the ripple of the surface. With a height, also an endless plain there. */
export function sky(light: Light, plain?: number): Mesh {
  const mesh = light.mesh(new IcosahedronGeometry(1, 1), {
    uniforms: { plain: { value: plain ?? 1e9 } },
    shared: "varying vec3 ray; uniform float plain;",
    vertex: /* glsl */ `
      void main() {
        ray = position;
        show(cameraPosition + 5000. * position);
        gl_Position.z = gl_Position.w * .9999999;
      }`,
    fragment: /* glsl */ `
      float ridge(vec3 way, float scale, float height) {
        vec2 round = normalize(way.xz + 1e-6) * scale + scale * 3.;
        return below(way.y, height * (noise(round) + .35 * noise(round * 3.1) + .12 * noise(round * 9.3) - .55));
      }

      void main() {
        vec3 way = normalize(ray), colour = skyColour(way);
        if (way.y < 0. && cameraPosition.y > plain) {
          float far = (plain - cameraPosition.y) / way.y;
          vec2 at = cameraPosition.xz + way.xz * far;
          float grain = noise(at * .02) + (noise(at * .6) - .5) / (2. + far * .05);
          vec3 land = lit(mix(rgb(120., 128., 112.), rgb(146., 146., 126.), grain), vec3(0., 1., 0.), 1., 1.);
          gl_FragColor = toScreen(mix(colour, land, exp(-far * haze)));
          return;
        }
        vec2 ceiling = way.xz / (max(way.y, 0.) + .14);
        if (submerged > 0.) {
          float ripple = noise(ceiling * 5. + time * .4) + noise(ceiling * 9. - time * .3);
          gl_FragColor = toScreen(colour + sun * .3 * smoothstep(.25, 0., abs(ripple - 1.)) * smoothstep(.3, 1., way.y));
          return;
        }
        ceiling = ceiling * vec2(1.1, 2.) + vec2(time * .004, 7.);
        float cloud = .55 * noise(ceiling) + .27 * noise(ceiling * 2.3) + .12 * noise(ceiling * 5.1) + .06 * noise(ceiling * 11.);
        vec3 lining = mix(sun * .6 + .45, horizon * .8 + fill * .15, smoothstep(.6, .85, cloud));
        colour = mix(colour, lining, .85 * smoothstep(.52, .72, cloud) * smoothstep(.01, .16, way.y));
        colour += sun * 4. * smoothstep(.9993, .9997, dot(way, sunward));

        float mist = smoothstep(0., .025, way.y);
        colour = mix(colour, mix(horizon, fill, .55), .55 * mist * ridge(way, 2.3, .1));
        colour = mix(colour, fill * .8, .35 * mist * ridge(way, 4.1, .055));
        gl_FragColor = toScreen(colour);
      }`,
  });
  Object.assign(mesh.material, { side: BackSide, depthWrite: false });
  mesh.renderOrder = 2; // last, so that only what is left of it is shaded
  return mesh;
}
