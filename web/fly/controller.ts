// One hand in VR, round a controller or bare.

import { Quaternion, Vector3 } from "three";

// In the xr-standard mapping: a touchpad's click, a stick's click, and A and B or X and Y. Every
// tracked controller with more than a trigger has one of them. A bare hand's buttons are gestures.
const PANEL_BUTTONS = [2, 3, 4, 5], STICK_X = 2, PAD_X = 0;

/** From a wrist joint (-y out of the palm, -z toward the fingers) to a grip (x through the hand, -z toward the thumb). */
const WRIST_TO_GRIP = { left: new Quaternion(0.5, -0.5, -0.5, 0.5), right: new Quaternion(0.5, 0.5, 0.5, 0.5) };

export class Pose {
  readonly position = new Vector3();
  readonly orientation = new Quaternion();

  copy({ position, orientation }: Pose): void {
    this.position.copy(position);
    this.orientation.copy(orientation);
  }

  read(pose: XRPose | null | undefined): boolean {
    if (!pose) return false;
    this.position.copy(pose.transform.position);
    const { x, y, z, w } = pose.transform.orientation;
    this.orientation.set(x, y, z, w);
    return true;
  }
}

/** Vibrates by whichever of the two interfaces a device has. It may refuse, and that is no fault. */
export function rumble(pad: Gamepad | undefined, strength: number, duration: number): void {
  const actuator = pad?.hapticActuators?.[0];
  const effect = actuator?.pulse
    ? actuator.pulse(strength, duration)
    : pad?.vibrationActuator?.playEffect("dual-rumble", { duration, strongMagnitude: strength, weakMagnitude: strength });
  Promise.resolve(effect).catch(() => undefined);
}

export class Controller {
  readonly grip = new Pose();
  tracked = false;
  /** A button that opens the panel went down on this frame. */
  panel = false;
  stick = 0;
  source: XRInputSource | undefined;
  private readonly side: "left" | "right";
  private measured = false;
  private panelHeld = false;

  constructor(side: "left" | "right") {
    this.side = side;
  }

  /** Whether it is a hand with nothing in it. Without leave to see the joints, only its profile says so. */
  get bare(): boolean {
    return Boolean(this.source?.hand) || (this.source?.profiles.some((name) => /-hand\b/.test(name)) ?? false);
  }

  /** Returns whether the pose may have jumped for a reason other than loss. */
  read(sources: XRInputSource[], frame: XRFrame, space: XRReferenceSpace): boolean {
    // A source that lasts only for a pinch is no wing.
    const source = sources.find((s) => s.handedness === this.side && s.targetRayMode === "tracked-pointer" && (s.gripSpace || s.hand));
    const known = source === this.source && this.measured, swapped = source !== undefined && source !== this.source;
    const wrist = source?.hand?.get("wrist");
    const pose = wrist ? frame.getJointPose?.(wrist, space) : source?.gripSpace && frame.getPose(source.gripSpace, space);
    // A guessed position drifts and snaps back, so it counts as lost: unless this source gives no other kind.
    this.measured = known || pose?.emulatedPosition === false;
    this.tracked = !(this.measured && pose?.emulatedPosition) && this.grip.read(pose);
    if (this.tracked && wrist) this.grip.orientation.multiply(WRIST_TO_GRIP[this.side]);
    this.source = source;

    const pad = this.bare ? undefined : source?.gamepad, held = PANEL_BUTTONS.some((i) => pad?.buttons[i]?.pressed);
    this.panel = held && !this.panelHeld;
    this.panelHeld = held;
    this.stick = pad?.axes[STICK_X] || pad?.axes[PAD_X] || 0;
    return swapped || this.measured !== known;
  }
}
