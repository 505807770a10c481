// Reads the head and the hands, and keeps track of where in the room the player is.
//
// The room is WebXR's reference space, which flying never moves. The player's own
// frame sits in it at `anchor`, turned by `facing`. Heights count only from there,
// so sitting and standing need no floor.

import { MathUtils, Quaternion, Vector3 } from "three";
import { Controller, Pose } from "./controller.ts";
import { type Arms, type Grips, LONGEST_SPAN, type Rotation } from "./settings.ts";
import type { Frame, Hand } from "./types.ts";
import { headingOf, storeQuaternion, storeVector, UP, wrap } from "./vectors.ts";

/** From the eyes to the middle of the chest, in metres. */
const CHEST = new Vector3(0, -0.24, 0.06);
const FORWARD = new Vector3(0, 0, -1);
/** Arms are out when the hands are this far apart, no further under the eyes, and no more uneven in height or in reach. In metres. */
const OUT = { span: 0.85, low: 0.55, uneven: 0.25 };
/** Calibration waits for the hands to stay within that many metres and radians for that many seconds. */
const STILL = { metres: 0.06, radians: 0.2, seconds: 1.5 };
/** On a perch, the eye comes back to the flyer's after the player sits or stands, too slowly to be a stroke. */
const SETTLE = { beyond: 0.12, speed: 0.2 };

// In WebXR's grip space, the back of the right hand faces +x and that of the left -x. The thumb is toward -z.
const USUAL_ARMS: Arms = { span: 1.5, left: [0, 0, Math.SQRT1_2, Math.SQRT1_2], right: [0, 0, -Math.SQRT1_2, Math.SQRT1_2] };

const point = new Vector3(), turn = new Quaternion(), other = new Quaternion(), toPlayer = new Quaternion();

export class Headset {
  readonly space: XRReferenceSpace;
  readonly head = new Pose();
  readonly left = new Controller("left");
  readonly right = new Controller("right");
  readonly hands = [this.left, this.right] as const;
  readonly anchor = new Vector3();
  /** Radians, to the left. */
  facing = 0;
  /** The room moved on this frame. */
  recentred = false;
  /** Where the wings join, in the player's frame. */
  readonly chest = new Vector3();
  /** What the hands held when one was last seen. */
  grips: Grips = "controllers";
  /** What stands in for a calibration until there is one. */
  readonly guess = structuredClone(USUAL_ARMS);

  private readonly session: XRSession;
  /** From the anchor to the head, in the player's frame. */
  private readonly lean = new Vector3();
  private readonly still = { seconds: 0, at: [new Pose(), new Pose()] };
  private readonly lastLook = new Quaternion();
  private started = false;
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
    return headingOf(point.copy(FORWARD).applyQuaternion(this.head.orientation));
  }

  /** How long the arms have been out and still, as a share of what calibration needs. */
  get stillness(): number {
    return Math.min(1, this.still.seconds / STILL.seconds);
  }

  /** Reads a frame. It returns false when the game should pause: under the system's menu, or with the head lost. */
  read(frame: XRFrame, perched: boolean): boolean {
    if (this.session.visibilityState !== "visible" || !this.head.read(frame.getViewerPose(this.space))) {
      this.broken = true;
      return false;
    }
    const sources = [...this.session.inputSources];
    for (const hand of this.hands) {
      if (hand.read(sources, frame, this.space)) this.broken = true;
    }
    if (this.hands.some((hand) => hand.source)) this.grips = this.hands.some((hand) => hand.bare) ? "hands" : "controllers";
    this.recentred = this.needsAnchor;
    if (this.needsAnchor) this.setAnchor(perched || !this.started ? this.gaze : this.facingInNewRoom());
    this.lastLook.copy(this.head.orientation);
    this.started = true;
    return true;
  }

  /** Gives the frame the hands, in the player's frame. On a perch, that frame turns and settles as the player does. */
  steer(out: Frame, arms: Arms, perched: boolean): void {
    const across = perched ? this.armsOut() : undefined;
    const swivel = across === undefined ? 0 : wrap(across - this.facing) * Math.min(1, 4 * out.Seconds);
    this.facing += swivel;
    out.Swivel = MathUtils.radToDeg(swivel);
    const off = this.head.position.y - this.anchor.y;
    if (perched && Math.abs(off) > SETTLE.beyond) this.anchor.y += Math.sign(off) * SETTLE.speed * Math.min(out.Seconds, 0.1);
    this.watchArms(out.Seconds, perched);

    toPlayer.setFromAxisAngle(UP, -this.facing);
    this.lean.subVectors(this.head.position, this.anchor).applyQuaternion(toPlayer);
    // The chest keeps its height, or else a nod would be a stroke.
    this.chest.copy(this.lean).setY(0).add(CHEST);
    this.place(out.Hands.Left, this.left, arms.left);
    this.place(out.Hands.Right, this.right, arms.right);
    out.Head = this.lean.y;

    const stick = this.left.stick + this.right.stick;
    out.Turn = Math.abs(stick) > 0.2 ? stick : 0;
    out.Broken = this.broken;
    this.broken = false;
  }

  /** Starts the wait for still arms anew. */
  unsettle(): void {
    this.still.seconds = 0;
  }

  /** Takes the pose as wings level, once the arms have been out and still for long enough. */
  calibrate(): Arms | undefined {
    const facing = this.armsOut();
    if (facing === undefined || this.stillness < 1) return undefined;
    this.lean.set(0, 0, 0);
    this.setAnchor(facing);
    const level = ({ grip }: Controller): Rotation => grip.orientation.clone().invert().multiply(turn.setFromAxisAngle(UP, facing)).toArray();
    return { span: this.left.grip.position.distanceTo(this.right.grip.position), left: level(this.left), right: level(this.right) };
  }

  /** Times how long the arms are still. On a perch, it also brings the guess round until the leading edges point ahead. */
  private watchArms(seconds: number, perched: boolean): void {
    const facing = this.armsOut(), { still } = this;
    still.seconds += Math.min(seconds, 0.1);
    const moved = ({ grip }: Controller, i: number): boolean =>
      grip.position.distanceTo(still.at[i].position) > STILL.metres || grip.orientation.angleTo(still.at[i].orientation) > STILL.radians;
    if (facing === undefined || this.hands.some(moved)) {
      this.hands.forEach(({ grip }, i) => still.at[i].copy(grip));
      still.seconds = 0;
    }
    if (facing === undefined || !perched) return;
    for (const side of ["left", "right"] as const) {
      const ahead = point.copy(FORWARD).applyAxisAngle(UP, facing).applyQuaternion(turn.copy(this[side].grip.orientation).invert());
      turn.setFromUnitVectors(FORWARD, ahead).multiply(other.fromArray(USUAL_ARMS[side]));
      other.fromArray(this.guess[side]).slerp(turn, Math.min(1, 12 * seconds)).toArray(this.guess[side]);
    }
  }

  /** In the air the player may be looking anywhere, so forward turns by just as much as the room has. */
  private facingInNewRoom(): number {
    const { y, w } = turn.copy(this.lastLook).invert().premultiply(this.head.orientation);
    return wrap(this.facing + 2 * Math.atan2(y, w));
  }

  /** Makes that way forward, and moves the anchor so that the eye stays where it was in the world. */
  private setAnchor(facing: number): void {
    this.facing = facing;
    this.anchor.subVectors(this.head.position, point.copy(this.lean).applyAxisAngle(UP, facing));
    this.needsAnchor = false;
    this.broken = true;
  }

  /** The way the shoulders face, if the arms are held out like wings. One that points at a button is not. */
  private armsOut(): number | undefined {
    const left = this.left.grip.position, right = this.right.grip.position, head = this.head.position;
    const even = Math.abs(left.y - right.y) < OUT.uneven && Math.abs(left.distanceTo(head) - right.distanceTo(head)) < OUT.uneven;
    const span = point.subVectors(right, left).length();
    const out = this.left.tracked && this.right.tracked && even && head.y - left.y < OUT.low && span >= OUT.span && span <= LONGEST_SPAN;
    return out ? Math.atan2(-point.z, point.x) : undefined;
  }

  private place(out: Hand, { grip, tracked }: Controller, level: Rotation): void {
    out.Tracked = tracked;
    if (!tracked) return;
    storeVector(out.Position, point.subVectors(grip.position, this.anchor).applyQuaternion(toPlayer).sub(this.chest));
    storeQuaternion(out.Rotation, turn.fromArray(level).premultiply(grip.orientation).premultiply(toPlayer));
  }
}
