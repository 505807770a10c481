// What hangs before the player in VR: the instruments, and the lesson's card.

import { BoxGeometry, Group, Mesh, MeshBasicMaterial, SphereGeometry } from "three";
import type { Card } from "./lesson.ts";
import { GOLD, INK, Sign } from "./sign.ts";
import { Step } from "./types.ts";

/** The race, the instruments, a hint and the way to the panel, low in the player's view. */
export class Dashboard extends Sign {
  constructor(openPanel: () => void) {
    super(1024, 160, 0.92);
    this.position.set(0, -0.62, -1.1);
    this.rotation.x = -0.45;
    this.targets = [{ label: "Panel", box: [774, 0, 190, 92], press: openPanel }];
  }

  update(status: string, hint: string): void {
    if (!this.redraw(status, hint)) return;
    this.slab("#141a26b8", 60, 3, 706, 86);
    this.write(status, 413, 47, "center", INK, 34);
    this.button(this.targets[0]);
    if (!hint) return;
    this.slab("#141a26b8", 0, 96, 1024, 60);
    this.write(hint, 512, 127, "center", GOLD);
  }
}

/** A little figure, seen from behind, that does what the lesson asks. */
class Figure extends Group {
  private readonly arms: Mesh[];

  constructor() {
    super();
    const part = (shape: BoxGeometry | SphereGeometry, color: string): Mesh =>
      Object.assign(new Mesh(shape, new MeshBasicMaterial({ color, transparent: true, depthTest: false, fog: false })), { renderOrder: 7 });
    this.arms = [-1, 1].map((side) => part(new BoxGeometry(0.11, 0.014, 0.03).translate(0.055 * side, 0, 0), GOLD));
    this.add(...this.arms, part(new SphereGeometry(0.02, 12, 8).translate(0, 0.036, 0), INK), part(new BoxGeometry(0.036, 0.11, 0.02).translate(0, -0.045, 0), INK));
  }

  pose(step: number, seconds: number): void {
    const beat = step === Step.Flap || step === Step.Rings ? 0.5 * Math.sin(7 * seconds) : 0, ease = 0.5 - 0.5 * Math.cos(2.5 * seconds);
    const tilt = 0.5 * ease * (Number(step === Step.TurnLeft) - Number(step === Step.TurnRight));
    this.arms.forEach((arm, i) => arm.rotation.set(step === Step.Land ? -0.8 * ease : 0, 0, tilt + (i ? beat : -beat)));
  }
}

export class LessonCard extends Sign {
  private readonly figure = new Figure();

  constructor(skip: () => void) {
    super(1024, 330, 1.1);
    this.position.set(0, 0.36, -1.45); // over the horizon, where it hides neither a ring nor a place to land
    this.rotation.x = 0.2;
    this.figure.position.set(-0.4, 0.05, 0.02);
    this.add(this.figure);
    this.targets = [{ label: "Skip", box: [30, 232, 220, 84], press: skip }];
  }

  update(card: Card, seconds: number): void {
    this.figure.pose(card.step, seconds);
    const progress = Math.round(card.progress * 20) / 20;
    if (!this.redraw(card.title, card.text, progress)) return;
    this.slab("#141a26e0", 0, 0, 1024, 330);
    this.write(card.title, 290, 44, "left", GOLD, 40);
    this.paragraph(card.text, 290, 80, 710, 33);
    this.slab("#ffffff30", 290, 298, 700, 12);
    if (progress > 0) this.slab(GOLD, 290, 298, 700 * progress, 12);
    this.button(this.targets[0]);
  }
}
