// The scene graph, and where the eye is in it.

import { DirectionalLight, FogExp2, Group, HemisphereLight, MathUtils, type Object3D, PerspectiveCamera, Scene as Graph, WebGLRenderer } from "three";
import { Arrows } from "./arrows.ts";
import { Bird } from "./bird.ts";
import { Ghost } from "./ghost.ts";
import type { Headset } from "./headset.ts";
import { Scenery } from "./scenery/scenery.ts";
import type { Look, Scene } from "./types.ts";
import { toQuaternion, toVector, UP } from "./vectors.ts";
import { Vignette } from "./vignette.ts";

/** How far the desktop's camera looks down, in radians. */
const DESKTOP_PITCH = 0.21;

export class Stage {
  readonly renderer: WebGLRenderer;
  readonly camera = new PerspectiveCamera(62, 1, 0.1, 30000);
  /** The player's frame, shrunk to the flyer's size. It only ever turns about the vertical. */
  readonly rig = new Group();
  /** WebXR's reference space, within the rig. */
  readonly room = new Group();
  readonly bird = new Bird();
  readonly arrows = new Arrows();
  readonly vignette = new Vignette();
  readonly ghost = new Ghost();
  private readonly graph = new Graph();
  private readonly sun = new DirectionalLight("#ffe6c0", 2.6);
  private readonly sky = new HemisphereLight("#cfe0ff", "#b8a890");
  /** For what has materials of its own. The rest of the scenery has its haze in its shaders. */
  private readonly fog = new FogExp2(0);
  private scenery: Scenery | undefined;

  constructor(context: WebGL2RenderingContext) {
    this.renderer = new WebGLRenderer({ canvas: context.canvas, context });
    this.renderer.xr.enabled = true;
    this.renderer.xr.setReferenceSpaceType("local");
    this.graph.fog = this.fog;
    this.graph.add(this.sun, this.sky, this.rig.add(this.room.add(this.camera)), this.bird, this.ghost, this.arrows, this.vignette);
    addEventListener("resize", () => this.fit());
    this.fit();
  }

  /** Replaces the scenery. model is the player's own scene, if that is the place. */
  build(look: Look, model: Object3D | undefined): void {
    this.scenery?.discard();
    this.scenery = new Scenery(look, model);
    this.graph.add(this.scenery);
    this.graph.environment = this.scenery.environment;
    this.sky.intensity = this.scenery.environment ? 0.4 : 1.9;
    this.sun.position.copy(this.scenery.light.sunward);
  }

  /** Fits the picture to the window, outside VR. */
  fit(): void {
    if (this.renderer.xr.isPresenting) return;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(innerWidth, innerHeight, false);
    // An upright phone would otherwise see a slit.
    Object.assign(this.camera, { fov: innerWidth < innerHeight ? 85 : 62, zoom: 1, aspect: innerWidth / innerHeight }).updateProjectionMatrix();
    this.camera.position.set(0, 0, 0);
    this.camera.rotation.set(-DESKTOP_PITCH, 0, 0);
    this.camera.scale.setScalar(1);
  }

  /** Puts everything in place. scale is the size of the player's metre in the world. */
  arrange(scene: Scene, seconds: number, scale: number, behind: boolean, headset: Headset | undefined): void {
    const { rig, room, bird, arrows } = this;
    toVector(scene.View.Eye, rig.position);
    rig.rotation.y = MathUtils.degToRad(scene.View.Heading);
    rig.scale.setScalar(scale);
    rig.updateMatrixWorld();
    room.rotation.y = -(headset?.facing ?? 0);
    room.position.set(0, 0, 0);
    if (headset) room.position.sub(headset.anchor).applyAxisAngle(UP, -headset.facing);

    bird.scale.setScalar(scale);
    arrows.scale.setScalar(scale * (behind ? 0.5 : 0.15));
    if (behind) {
      arrows.position.copy(toVector(scene.Position, bird.position));
      toQuaternion(scene.Attitude, bird.quaternion);
    } else {
      // With no headset there is no looking round, so the wings come forward into the picture.
      rig.localToWorld(headset ? bird.position.copy(headset.chest) : bird.position.set(0, -0.44, -0.7));
      rig.localToWorld(arrows.position.set(0, -0.4, -1));
      bird.quaternion.copy(rig.quaternion);
    }
    arrows.update(scene);
    this.scenery?.update(scene, seconds, this.fog);
  }

  draw(): void {
    this.renderer.render(this.graph, this.camera);
  }
}
