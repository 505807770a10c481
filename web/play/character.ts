// The hare: it squashes, flips and runs by what the controller reports.

import { feet, middle, INK, type Pen } from "./pen";
import type { Actor, Frame, Point } from "./protocol";

export interface Coat {
  fur: string;
  dark: string;
  alpha?: number;
}

export const HERO: Coat = { fur: "#ff6b4a", dark: "#d6452a" };
export const GHOST: Coat = { fur: "#ffffff", dark: "#8d97b8", alpha: 0.65 };
export const SEEKER: Coat = { fur: "#3e7bfa", dark: "#2554c7" };
export const CHASER: Coat = { fur: "#12a594", dark: "#0b7a6d" };

/** stretch is above 0 when it is tall and thin. spin is in turns. */
export function drawActor(pen: Pen, actor: Actor, coat: Coat, stretch = 0, spin = 0, turn = actor.facing): void {
  const { pose, grounded, box } = actor;
  if (!pen.sees([box[0] - box[2], box[1] - box[3], 3 * box[2], 3 * box[3]])) return;
  const [width, height] = [box[2], box[3]];
  const [vx, vy] = actor.velocity.map((v) => Math.max(-1, Math.min(1, v / (Math.max(width, height) * 18))));
  const gait = ((pose === "on-ladder" || pose === "climbing" ? box[1] : box[0]) / width) * 3;
  const stride = ["running", "on-ladder", "climbing", "swimming"].includes(pose) ? Math.sin(gait) : 0;
  const lean = { skidding: -0.35 * Math.sign(vx) * turn, dashing: 0.4, pushing: 0.12, swimming: 0.3 }[pose] ?? Math.abs(vx) * 0.25;
  if (pose === "dashing") stretch -= 0.25;
  else if (!grounded) stretch += Math.abs(vy) * 0.12;

  const { ctx } = pen;
  ctx.save();
  ctx.globalAlpha = coat.alpha ?? 1;
  const [x, y] = feet(box);
  ctx.translate(x, y - (height * (1 + stretch)) / 2);
  ctx.rotate(spin * 2 * Math.PI * actor.facing);
  ctx.scale((width * (Math.abs(turn) < 0.2 ? 0.2 : turn)) / (1 + stretch), height * (1 + stretch));
  ctx.transform(1, 0, -lean * 0.5, 1, lean * 0.25, -0.5);
  // From here the body fills x -0.5 to 0.5 and y 0 to 1, and faces right.
  const droop = pose === "gliding" ? -1.4 : pose === "crouching" ? -1.2 : -0.15 - Math.abs(vx) * 0.9 + Math.min(vy, 0) * 0.6;
  for (const [root, color, tilt] of [[-0.16, coat.dark, droop - 0.2], [0.12, coat.fur, pose === "gliding" ? 1.4 : droop + 0.1]] as const) {
    pen.oval(color, [root + Math.sin(tilt) * 0.24, 0.1 - Math.cos(tilt) * 0.24], 0.115, 0.3, tilt);
  }
  pen.oval("#fff", [-0.5, 0.72], 0.14, 0.12);
  pen.oval(coat.dark, [-0.18 - stride * 0.22, 0.93 - Math.max(stride, 0) * 0.1], 0.2, 0.08);
  pen.fill(coat.fur, [-0.5, 0, 1, 0.93], 0.36);
  pen.oval("#ffffff40", [0.1, 0.68], 0.27, 0.18);
  pen.oval(coat.dark, [0.2 + stride * 0.22, 0.93 + Math.min(stride, 0) * 0.1], 0.2, 0.08);
  for (const eye of [0.03, 0.32]) {
    pen.oval("#fff", [eye, 0.34], 0.125, pose === "stunned" ? 0.04 : 0.14);
    pen.oval(INK, [eye + 0.035, 0.35 + vy * 0.05], 0.06, pose === "stunned" ? 0.03 : 0.075);
  }
  ctx.restore();
}

interface Speck {
  at: Point;
  velocity: Point;
  color: string;
  size: number;
  life: number;
}

/** What each event throws up: how many specks, of what colour, how fast in body heights a second. */
const BURSTS: Record<string, [count: number, color: string, speed: number] | undefined> = {
  jumped: [4, "#ffffff", 2], landed: [6, "#ffffff", 3], skidded: [5, "#ffffff", 3], dashed: [8, "#ffe3d9", 4],
  splashed: [10, "#bfe6ff", 5], sprung: [8, "#ffc2e0", 5], bonus: [6, "#ffd84d", 4], unlocked: [12, "#ffd84d", 5],
  broken: [14, "#c2693a", 7], crumbled: [8, "#d4a373", 3], stomped: [12, "#d9772b", 6], revealed: [8, "#f2c14e", 5], opened: [10, "#fff", 5],
  checkpoint: [10, "#62d29a", 5], died: [22, HERO.fur, 8], finished: [36, "#ffd84d", 10],
};

/** The player's character, with what lingers of past events. */
export class Hero {
  private stretch = 0;
  private spin = 0;
  private turn = 1;
  private specks: Speck[] = [];

  react(frame: Frame, seconds: number): void {
    const size = frame.hero.box[3];
    const toward = (value: number, goal: number, rate: number): number => goal + (value - goal) * Math.exp(-rate * seconds);
    this.stretch = toward(this.stretch, 0, 12);
    this.turn = seconds === 0 ? frame.hero.facing : toward(this.turn, frame.hero.facing, 30);
    this.spin = frame.hero.grounded ? 0 : Math.min(this.spin + seconds * 3, 0);
    for (const event of frame.events) {
      if (event === "jumped" || event === "sprung") this.stretch = 0.3;
      if (event === "landed") this.stretch = -Math.min(0.1 + frame.impact / size / 80, 0.4);
      if (event === "bumped") this.stretch = -0.2;
      if (event === "air-jumped" || event === "sprung") this.spin = -1;
      this.burst(event, feet(frame.hero.box), size);
    }
    for (const { what, box } of frame.changes) this.burst(what, middle(box), size);
    for (const speck of this.specks) {
      speck.at = [speck.at[0] + speck.velocity[0] * seconds, speck.at[1] + speck.velocity[1] * seconds];
      speck.life -= seconds * 2.5;
    }
    this.specks = this.specks.filter((speck) => speck.life > 0);
  }

  private burst(event: string, at: Point, size: number): void {
    const [count, color, speed] = BURSTS[event] ?? [0, "", 0];
    for (let i = 0; i < count; i++) {
      const [angle, pace] = [Math.random() * Math.PI, (0.4 + Math.random()) * speed * size];
      this.specks.push({ at, velocity: [Math.cos(angle) * pace, -Math.sin(angle) * pace * 0.7], color, size: size * 0.14, life: 1 });
    }
  }

  draw(pen: Pen, frame: Frame): void {
    for (const speck of this.specks) pen.oval(speck.color, speck.at, speck.size * speck.life);
    const alive = frame.outcome === "playing" || frame.outcome === "finished";
    drawActor(pen, frame.hero, { ...HERO, alpha: alive ? 1 : 0.3 }, this.stretch, this.spin, this.turn);
  }
}
