// What crosses to and from the Go module. Names and meanings are those of internal/app/fly and internal/app/fly/city.

export interface Vec { X: number; Y: number; Z: number }
export interface Quat extends Vec { W: number }
/** A Go bool, which comes back as 0 or 1. */
export type Flag = boolean | number;

export interface Hand { Position: Vec; Rotation: Quat; Tracked: Flag }
export interface Hands { Left: Hand; Right: Hand }
export interface Controls { Flap: Flag; Pitch: number; Bank: number; Tuck: number }

export const Source = { Keys: 0, Hands: 1, Pilot: 2 } as const;
export const Mode = { Flying: 0, Perched: 1, Tumbling: 2 } as const;
export const Happened = { Flapped: 1, TookOff: 2, Landed: 4, Bumped: 8, Crashed: 16 } as const;

export interface Frame {
  Seconds: number;
  Source: number;
  Hands: Hands;
  Broken: Flag;
  Controls: Controls;
  Turn: number;
  Swivel: number;
  Snap: Flag;
  Back: number;
}

export interface Scene {
  Position: Vec;
  Attitude: Quat;
  Heading: number;
  Mode: number;
  Velocity: Vec;
  Report: { Events: number; Impact: number; Air: Vec; Lift: Vec; Force: Vec; Stall: number };
  Weight: number;
  Hands: Hands;
  View: { Eye: Vec; Heading: number; Vignette: number };
  Submerged: Flag;
  Race: { Passed: number; Seconds: number; Piloted: Flag };
}

export const Land = { Water: 0, Built: 1, Park: 2 } as const;

export interface Plan { Side: number; Pitch: number; Street: number }
export interface Ring { Middle: Vec; Normal: Vec; Radius: number }

export interface City {
  Blocks: number[];
  Solids: { Min: Vec; Max: Vec; Finish: number; Tint: number }[];
  Trees: { Foot: Vec; Height: number; Tint: number }[];
  Thermals: { Base: Vec; Radius: number; Height: number }[];
  Course: { Rings: Ring[] };
}

export interface Preset { Name: string; Model: string; Values: Record<string, number> }
export interface Parameter { Key: string; Model: string; Unit: string; Min: number; Max: number; Help: string }
