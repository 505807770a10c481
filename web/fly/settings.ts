// The player's choices, which the browser keeps between visits.

import { Store } from "./store.ts";

/** The options of each choice. The first is the default. */
export const CHOICES = {
  turning: ["snap", "smooth"],
  vignette: ["medium", "strong", "off"],
  posture: ["standing", "seated"],
  view: ["behind", "bird's eyes"],
  arrows: ["off", "on"],
  sound: ["on", "off"],
  ghost: ["best lap", "last lap", "off"],
} as const;

export type Choice = keyof typeof CHOICES;
export type Rotation = [x: number, y: number, z: number, w: number];

/** What calibration measures: the arm span, and the turn from each grip to its level wing. */
export interface Arms { span: number; left: Rotation; right: Rotation }

export const SHORTEST_SPAN = 0.6, LONGEST_SPAN = 2.4;

function isArms(value: unknown): value is Arms {
  const { span, left, right } = (value ?? {}) as Partial<Arms>;
  const isRotation = (q: unknown): boolean => Array.isArray(q) && q.length === 4 && Math.abs(Math.hypot(...(q as number[])) - 1) < 0.01;
  return typeof span === "number" && span >= SHORTEST_SPAN && span <= LONGEST_SPAN && isRotation(left) && isRotation(right);
}

/** Where each calibration is kept. A bare hand does not lie as one round a controller does. */
export const ARMS = { controllers: "arms", hands: "bare arms" } as const;
export type Grips = keyof typeof ARMS;

export class Settings {
  private readonly store = new Store("loikka-fly");

  get<C extends Choice>(choice: C): (typeof CHOICES)[C][number] {
    const options: readonly (typeof CHOICES)[C][number][] = CHOICES[choice];
    return options.find((option) => option === this.store.get(choice)) ?? options[0];
  }

  /** The flyer or the place that was last chosen, if it is still on offer. */
  chosen(what: "flyer" | "place", options: string[]): string | undefined {
    return options.find((option) => option === this.store.get(what));
  }

  arms(grips: Grips): Arms | undefined {
    const kept = this.store.get(ARMS[grips]);
    return isArms(kept) ? kept : undefined;
  }

  /** Whether the lesson has been finished or skipped. */
  taught(where: "vr" | "desktop"): boolean {
    return this.store.get(`lesson ${where}`) === "done";
  }

  /** The best time on a course in any tab, in seconds. */
  best(course: string): number | undefined {
    this.store.refresh();
    const time = this.store.get(`best ${course}`);
    return typeof time === "number" ? time : undefined;
  }

  set(name: Choice | "flyer" | "place" | (typeof ARMS)[Grips] | `${"best" | "lesson"} ${string}`, value: string | number | Arms): void {
    this.store.set(name, value);
  }
}
