// Best times, and the laps that ghosts fly.

import { clock } from "./captions.ts";
import { isLap, type Lap, record } from "./ghost.ts";
import type { Settings } from "./settings.ts";
import { Store } from "./store.ts";
import type { Scene } from "./types.ts";

/** A lap takes some 40 kB, so the browser keeps those of only the latest few records. */
const GHOSTS_KEPT = 12;

export class Records {
  private readonly settings: Settings;
  private readonly ghosts = new Store("loikka-fly-ghosts", GHOSTS_KEPT);
  private course = "";
  private best: Lap | undefined;
  private last: { place: string; lap: Lap } | undefined;
  private place = "";
  private lap: Lap = [];
  private seconds = 0;
  /** The flyer has differed from its preset at some time in this race. */
  private tuned = false;

  constructor(settings: Settings) {
    this.settings = settings;
  }

  /** Says where the next race is, and of what kind. */
  begin(place: string, flyer: string, inVR: boolean): void {
    this.place = place;
    this.course = `${place} ${flyer} ${inVR ? "hands" : "keys"}`;
    this.ghosts.refresh();
    const kept = this.ghosts.get(this.course);
    this.best = isLap(kept) ? kept : undefined;
  }

  /** The lap to race against. With no best, it is the last: the pilot's, perhaps. */
  get ghost(): Lap | undefined {
    const wanted = this.settings.get("ghost"), last = this.last?.place === this.place ? this.last.lap : undefined;
    if (wanted === "off") return undefined;
    return wanted === "best lap" ? (this.best ?? last) : (last ?? this.best);
  }

  /** Takes each frame. */
  follow(scene: Scene, tuned: boolean): void {
    const { Seconds } = scene.Race;
    if (Seconds < this.seconds || Seconds === 0) {
      this.lap = [];
      this.tuned = false;
    }
    this.seconds = Seconds;
    this.tuned ||= tuned;
    record(this.lap, scene);
  }

  /** Ends the race, and returns what to say of it. */
  finish({ Race: { Seconds, Piloted } }: Scene): string {
    const best = this.settings.best(this.course);
    this.last = { place: this.place, lap: this.lap };
    if (Piloted) return "No record is kept with the pilot's help, but the lap can be raced as a ghost.";
    if (this.tuned) return "No record is kept for a lap with any tuning in it.";
    if (best !== undefined && Seconds >= best) return `Your best is ${clock(best, 2)}.`;
    this.settings.set(`best ${this.course}`, Seconds);
    this.ghosts.set(this.course, (this.best = this.lap));
    return "Your best time on this course. Go back to the perch to race its ghost.";
  }
}
