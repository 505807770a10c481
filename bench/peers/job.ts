// What the Go command sends, and what it gets back. Lengths are in tiles, y points down,
// and a position is the feet.

export interface Vec {
  X: number;
  Y: number;
}

export interface Rect {
  Min: Vec;
  Max: Vec;
}

/** How every character moves. Speeds are in tiles a second. */
export interface Rules {
  Size: Vec;
  Rate: number;
  Run: number;
  Jump: number;
  Gravity: number;
  Fall: number;
  Snap: number;
  MaxSlope: number;
}

export interface Workload {
  Boxes: Rect[];
  Starts: Vec[];
  /** For each tick, a digit for each body: 0 left, 1 still or 2 right, plus 4 to jump. */
  Keys: string[];
}

export interface Timing {
  /** For a character-tick: the time that passed, and the processor's time. */
  Nanoseconds: number;
  CPU: number;
  Ends: Vec[];
}

export interface Scene {
  Cells: Vec[] | null;
  Solids: Vec[][] | null;
  /** Where the first solid is after each tick, if it moves. */
  Lift: Vec[] | null;
  Start: Vec;
  /** The speed with which it falls from the start. */
  Drop: number;
  /** The sideways speed on each tick. */
  Speeds: number[];
}

/** Departures from Rapier's guide. */
export interface SetUp {
  Capsule: boolean;
  /** No gravity while on the ground. */
  Rest: boolean;
  /** The controller's normal nudge; 0 for its default. */
  Nudge: number;
}

export interface Job {
  Peer: "Rapier" | "Box2D" | "Loikka" | "Loikka, batched";
  Rules: Rules;
  SetUp: SetUp;
  /** The folder of Loikka's own packages. */
  Packages: string;
  Workload?: Workload;
  Scenes?: Scene[];
}
