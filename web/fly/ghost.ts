// A lap that was flown before, to race against.

import { BufferGeometry, Float32BufferAttribute, Group, Line, LineBasicMaterial, Quaternion, Vector3 } from "three";
import { Bird } from "./bird.ts";
import type { Hand, Scene } from "./types.ts";
import { toVector } from "./vectors.ts";

/** A lap is samples, RATE a second from take-off, of SIZE numbers: the place, the attitude and the hands' height. */
export type Lap = number[];
const RATE = 10, SIZE = 8, LONGEST = 600 * RATE * SIZE, TRAIL = 3 * RATE;

export const isLap = (value: unknown): value is Lap =>
  Array.isArray(value) && value.length >= 2 * SIZE && value.length % SIZE === 0 && value.every(Number.isFinite);

/** Adds the samples that are due by now. */
export function record(lap: Lap, { Race, Position, Velocity, Attitude, Hands }: Scene): void {
  while (Race.Seconds > 0 && lap.length / SIZE / RATE <= Race.Seconds && lap.length < LONGEST) {
    const late = Math.min(Race.Seconds - lap.length / SIZE / RATE, 0.1), at = (["X", "Y", "Z"] as const).map((axis) => Position[axis] - late * Velocity[axis]);
    lap.push(...[...at, Attitude.X, Attitude.Y, Attitude.Z, Attitude.W, (Hands.Left.Position.Y + Hands.Right.Position.Y) / 2].map((n) => Math.round(n * 100) / 100));
  }
}

/** A ghost any nearer, in its own arm spans, would be in the player's face. */
const NEAREST = 2.5;

const next = new Vector3(), turn = new Quaternion(), SPAN = 1.5;

export class Ghost extends Group {
  readonly bird = new Bird();
  private readonly trail = new Line(new BufferGeometry(), new LineBasicMaterial({ color: "#bff4ff", transparent: true, opacity: 0.7 }));
  private lap: Lap | undefined;

  constructor() {
    super();
    this.bird.haunt();
    this.trail.frustumCulled = false;
    this.add(this.bird, this.trail);
  }

  /** Shows a lap as it was at this time of the race. scale is the distance between the ghost's hands. */
  update(lap: Lap | undefined, { Race: { Seconds: seconds }, Position }: Scene, scale: number): void {
    const sample = Math.floor(seconds * RATE), at = sample * SIZE, share = seconds * RATE - sample;
    this.visible = lap !== undefined && seconds > 0 && at + 2 * SIZE <= lap.length;
    if (!lap || !this.visible) return;
    if (lap !== this.lap) {
      this.trail.geometry.dispose();
      this.trail.geometry = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(lap.filter((_, i) => i % SIZE < 3), 3));
      this.lap = lap;
    }
    this.trail.geometry.setDrawRange(Math.max(0, sample - TRAIL), Math.min(sample, TRAIL) + 1);
    this.bird.position.fromArray(lap, at).lerp(next.fromArray(lap, at + SIZE), share);
    this.bird.visible = toVector(Position, next).distanceTo(this.bird.position) > NEAREST * scale;
    this.bird.quaternion.fromArray(lap, at + 3).normalize().slerp(turn.fromArray(lap, at + SIZE + 3).normalize(), share);
    this.bird.scale.setScalar(scale / SPAN);
    const height = lap[at + 7] + share * (lap[at + SIZE + 7] - lap[at + 7]);
    const hand = (side: number): Hand => ({ Position: { X: (side * SPAN) / 2, Y: height, Z: 0 }, Rotation: { X: 0, Y: 0, Z: side * height * 0.7, W: 1 }, Tracked: true });
    this.bird.update({ Left: hand(-1), Right: hand(1) }, SPAN, true, false);
  }
}
