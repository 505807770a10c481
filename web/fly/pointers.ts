// Pointing in VR. Any input source with a ray will do, and its select presses: a trigger, or a pinch.

import { CylinderGeometry, Group, Matrix4, Mesh, MeshBasicMaterial, Ray } from "three";
import { Pose, rumble } from "./controller.ts";
import { GOLD, type Sign } from "./sign.ts";

const ray = new Ray(), toSign = new Matrix4(), pose = new Pose();

/** The beams. They belong in WebXR's reference space. */
export class Pointers extends Group {
  private readonly held = new Set<XRInputSource>();
  private readonly pressed = new Set<XRInputSource>();
  /** The source that pressed last, which alone may drag. */
  private dragger: XRInputSource | undefined;

  constructor() {
    super();
    const shape = new CylinderGeometry(0.002, 0.002, 1, 6).rotateX(Math.PI / 2).translate(0, 0, -0.5);
    const material = new MeshBasicMaterial({ color: GOLD, transparent: true, depthTest: false });
    for (let i = 0; i < 4; i++) this.add(Object.assign(new Mesh(shape, material), { renderOrder: 9, visible: false }));
  }

  listen(session: XRSession): void {
    session.addEventListener("selectstart", ({ inputSource }) => [this.held, this.pressed].forEach((set) => set.add(inputSource)));
    session.addEventListener("selectend", ({ inputSource }) => this.held.delete(inputSource));
  }

  hide(): void {
    for (const beam of this.children) beam.visible = false;
    this.pressed.clear();
  }

  /** Tells the signs where they are pointed at. With always, a beam shows even when it is on none. */
  update(frame: XRFrame, space: XRReferenceSpace, signs: Sign[], always: boolean): void {
    const sources = [...frame.session.inputSources], shown = signs.filter((sign) => sign.visible);
    for (const source of this.held) if (!sources.includes(source)) this.held.delete(source);
    if (this.dragger && !this.held.has(this.dragger)) this.dragger = undefined;
    for (const sign of signs) sign.unpoint(this.dragger !== undefined);
    this.children.forEach((beam, i) => {
      const source = sources[i];
      beam.visible = source !== undefined && pose.read(frame.getPose(source.targetRaySpace, space));
      if (!beam.visible) return;
      beam.position.copy(pose.position);
      beam.quaternion.copy(pose.orientation);
      const reach = this.point(source, shown);
      beam.scale.z = reach ?? 0.3;
      beam.visible = source.targetRayMode === "tracked-pointer" && (always || reach !== undefined);
    });
    this.pressed.clear();
  }

  /** Returns the distance to the sign that it is on. */
  private point(source: XRInputSource, signs: Sign[]): number | undefined {
    for (const sign of signs) {
      sign.updateWorldMatrix(true, false);
      this.updateWorldMatrix(true, false);
      ray.origin.copy(pose.position);
      ray.direction.set(0, 0, -1).applyQuaternion(pose.orientation);
      const spot = sign.spot(ray.applyMatrix4(toSign.copy(sign.matrixWorld).invert().multiply(this.matrixWorld)));
      if (spot && source === this.dragger) sign.drag(spot);
      if (!spot?.over) continue;
      if (sign.point(spot, this.pressed.has(source))) {
        this.dragger = source;
        rumble(source.gamepad, 0.3, 15);
      }
      return spot.reach;
    }
    return undefined;
  }
}
