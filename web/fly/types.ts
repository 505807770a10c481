// The constants that cross to and from the Go module. Names and meanings are those of flight and internal/app/fly.

export type * from "./generated.ts";

export const Source = { Keys: 0, Hands: 1, Pilot: 2 } as const;
export const Mode = { Flying: 0, Perched: 1, Tumbling: 2 } as const;
export const Happened = { Flapped: 1, TookOff: 2, Landed: 4, Bumped: 8, Crashed: 16, Splashed: 64 } as const;
export const Step = { NoLesson: 0, Calibrate: 1, Flap: 2, Glide: 3, TurnLeft: 4, TurnRight: 5, Land: 6, Landed: 7, Rings: 8 } as const;
export const Land = { Water: 0, Built: 1, Park: 2 } as const;

/** What the player flies with. */
export type Device = "controllers" | "hands" | "keys" | "gamepad" | "touch";
