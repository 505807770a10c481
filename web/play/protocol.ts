// What crosses to and from Go. A level is in the frozen form that replays store; the rest is generated.

import type { EditArgs, Values } from "./generated";

export type * from "./generated";
export type Params = Values;
export type Value = Values[string];
export type Stroke = Omit<EditArgs, "level">;
export type Vec = { X: number; Y: number };
export type Part = { is: string; shape?: string; tag?: string; until?: string };
export type Traits = { stomp?: number; chase?: number; shoot?: number; by_head?: boolean; by_dash?: boolean; back?: number; to?: string };
export type Thing = Part & { name?: string; after?: string; while?: string; path?: { Stops: Vec[] | null }; blink?: object; traits?: Traits };

export type Room = { name: string; col: number; row: number; cols: number; rows: number };

export interface Level {
  name: string;
  cols: number;
  rows: number;
  cell: Vec;
  origin: Vec;
  start: Vec | null;
  sorts: (Part[] | null)[];
  runs: number[];
  things: Thing[] | null;
  rooms?: Room[];
}
