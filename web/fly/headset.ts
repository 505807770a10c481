// Reads the head and the controllers, and keeps track of where in the room the player is.
//
// The room is WebXR's reference space, which flying never moves. The player's own
// frame sits in it at `anchor`, turned by `facing`. Heights count only from there,
// so sitting and standing need no floor.

import { MathUtils, Quaternion, Vector3 } from "three";
import { type Arms, LONGEST_SPAN, type Rotation, SHORTEST_SPAN } from "./settings.ts";
import type { Frame, Hand } from "./types.ts";
import { headingOf, storeQuaternion, storeVector, UP, wrap } from "./vectors.ts";

/** From the eyes to the middle of the chest, in metres. */
const CHEST = new Vector3(0, -0.24, 0.06);
/** In the xr-standard mapping. The others are the stick's click, and A and B or X and Y. */
const TRIGGER = 0, PANEL_BUTTONS = [3, 4, 5], STICK_X = 2, PAD_X = 0;

const point = new Vector3(), turn = new Quaternion(), toPlayer = new Quaternion();

class Pose {
  readonly position = new Vector3();
  readonly orientation = new Quaternion();

  read(pose: XRPose | null | undefined): boolean {
    if (!pose) return false;
    this.position.copy(pose.transform.position);
    const { x, y, z, w } = pose.transform.orientation;
    this.orientation.set(x, y, z, w);
    return true;
  }
}

class Button {
  held = false;
  /** It went down on this frame. */
  pressed = false;

  read(down: boolean): void {
    this.pressed = down && !this.held;
    this.held = down;
  }
}

export class Controller {
  readonly grip = new Pose();
  readonly ray = new Pose();
  readonly trigger = new Button();
  readonly panel = new Button();
  tracked = false;
  aiming = false;
  stick = 0;
  private source: XRInputSource | undefined;
  private measured = false;

  /** Returns whether the pose may have jumped for a reason other than loss. */
  read(source: XRInputSource | undefined, frame: XRFrame, space: XRReferenceSpace): boolean {
    const known = source === this.source && this.measured, swapped = source !== this.source;
    const pose = source?.gripSpace && frame.getPose(source.gripSpace, space);
    // A guessed position drifts and snaps back, so it counts as lost: unless this source gives no other kind.
    this.measured = known || pose?.emulatedPosition === false;
    this.tracked = !(this.measured && pose?.emulatedPosition) && this.grip.read(pose);
    this.aiming = this.ray.read(source && frame.getPose(source.targetRaySpace, space));
    this.source = source;

    const pad = source?.gamepad;
    this.trigger.read(pad?.buttons[TRIGGER]?.pressed ?? false);
    this.panel.read(PANEL_BUTTONS.some((i) => pad?.buttons[i]?.pressed));
    this.stick = pad?.axes[STICK_X] || pad?.axes[PAD_X] || 0;
    return swapped || this.measured !== known;
  }

  pulse(strength: number, milliseconds: number): void {
    void this.source?.gamepad?.hapticActuators?.[0]?.pulse(strength, milliseconds);
  }
}

export class Headset {
  readonly head = new Pose();
  readonly left = new Controller();
  readonly right = new Controller();
  readonly hands = [this.left, this.right] as const;
  readonly anchor = new Vector3();
  /** Radians, to the left. */
  facing = 0;
  /** The room moved on this frame. */
  recentred = false;
  /** Where the wings join, in the player's frame. */
  readonly chest = new Vector3();

  private readonly session: XRSession;
  private readonly space: XRReferenceSpace;
  /** From the anchor to the head, in the player's frame. */
  private readonly lean = new Vector3();
  private needsAnchor = true;
  private broken = true;

  constructor(session: XRSession, space: XRReferenceSpace) {
    this.session = session;
    this.space = space;
    space.addEventListener("reset", () => (this.needsAnchor = this.broken = true));
    session.addEventListener("visibilitychange", () => (this.broken = true));
  }

  /** The way the head looks, in radians. */
  get gaze(): number {
    return headingOf(point.set(0, 0, -1).applyQuaternion(this.head.orientation));
  }

  /** Reads a frame. It returns false when the game should pause: under the system's menu, or with the head lost. */
  read(frame: XRFrame): boolean {
    if (this.session.visibilityState !== "visible" || !this.head.read(frame.getViewerPose(this.space))) {
      this.broken = true;
      return false;
    }
    const sources = [...this.session.inputSources];
    for (const side of ["left", "right"] as const) {
      if (this[side].read(sources.find((s) => s.handedness === side && s.gripSpace), frame, this.space)) this.broken = true;
    }
    this.recentred = this.needsAnchor;
    if (this.needsAnchor) this.setAnchor(this.gaze);
    return true;
  }

  /** Gives the frame the hands, in the player's frame. On a perch, that frame turns as the player does. */
  steer(out: Frame, arms: Arms, mayTurn: boolean): void {
    const across = mayTurn ? this.armsFacing(arms.span / 2) : undefined;
    const swivel = across === undefined ? 0 : wrap(across - this.facing) * Math.min(1, 4 * out.Seconds);
    this.facing += swivel;
    out.Swivel = MathUtils.radToDeg(swivel);

    toPlayer.setFromAxisAngle(UP, -this.facing);
    this.lean.subVectors(this.head.position, this.anchor).applyQuaternion(toPlayer);
    // The chest keeps its height, or else a nod would be a stroke.
    this.chest.copy(this.lean).setY(0).add(CHEST);
    this.place(out.Hands.Left, this.left, arms.left);
    this.place(out.Hands.Right, this.right, arms.right);

    const stick = this.left.stick + this.right.stick;
    out.Turn = Math.abs(stick) > 0.2 ? stick : 0;
    out.Broken = this.broken;
    this.broken = false;
  }

  /** Takes the present pose as arms out and wings level, unless it cannot be that. */
  calibrate(): Arms | undefined {
    const facing = this.armsFacing(SHORTEST_SPAN), span = this.left.grip.position.distanceTo(this.right.grip.position);
    if (facing === undefined || span > LONGEST_SPAN) return undefined;
    this.lean.set(0, 0, 0);
    this.setAnchor(facing);
    const level = ({ grip }: Controller): Rotation => grip.orientation.clone().invert().multiply(turn.setFromAxisAngle(UP, facing)).toArray();
    return { span, left: level(this.left), right: level(this.right) };
  }

  /** Makes that way forward, and moves the anchor so that the eye stays where it was in the city. */
  private setAnchor(facing: number): void {
    this.facing = facing;
    this.anchor.subVectors(this.head.position, point.copy(this.lean).applyAxisAngle(UP, facing));
    this.needsAnchor = false;
    this.broken = true;
  }

  /** The way the shoulders face, if the hands are far enough apart to tell. */
  private armsFacing(least: number): number | undefined {
    point.subVectors(this.right.grip.position, this.left.grip.position).setY(0);
    return this.left.tracked && this.right.tracked && point.length() >= least ? Math.atan2(-point.z, point.x) : undefined;
  }

  private place(out: Hand, { grip, tracked }: Controller, level: Rotation): void {
    out.Tracked = tracked;
    if (!tracked) return;
    storeVector(out.Position, point.subVectors(grip.position, this.anchor).applyQuaternion(toPlayer).sub(this.chest));
    storeQuaternion(out.Rotation, turn.fromArray(level).premultiply(grip.orientation).premultiply(toPlayer));
  }
}
