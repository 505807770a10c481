// Code generated from the Go types by TestTypeScriptHasTheTypes. DO NOT EDIT.

export type Methods = {
  catalogue: [None, Catalogue];
  open: [Seeded, Look];
  openScene: [None, Look];
  restart: [None, None];
  teach: [boolean, None];
  tune: [Preset, None];
};
export type Box = { Min: Vec; Max: Vec };
export type Catalogue = { Places: string[]; Presets: Preset[]; Parameters: Info[] };
export type City = { Blocks: number[]; Solids: Solid[]; Trees: Tree[]; Wind: Vec; Thermals: Thermal[]; Course: Course };
export type Conifer = { Foot: Vec; Height: number; Tint: number };
export type Controls = { Flap: boolean; Pitch: number; Bank: number; Tuck: number };
export type Course = { Perch: Vec; Heading: number; Rings: Ring[] };
export type Frame = { Seconds: number; Source: number; Hands: Input; Broken: boolean; Head: number; Controls: Controls; Busy: boolean; Uncalibrated: boolean; Turn: number; Swivel: number; Snap: boolean; Back: number };
export type Hand = { Position: Vec; Rotation: Quat; Tracked: boolean };
export type HeightField = { Corner: Vec; Cell: number; Columns: number; Heights: number[] };
export type Info = { Key: string; Model: string; Unit: string; Min: number; Max: number; Help: string };
export type Input = { Left: Hand; Right: Hand };
export type Lesson = { Step: number; Progress: number };
export type Look = { Course: Course; Ground: number; Wind: Vec; Thermals: Thermal[]; Boxes: Box[]; City?: City; Valley?: Valley; Plan: Plan };
export type None = Record<string, never>;
export type Plan = { Side: number; Pitch: number; Street: number };
export type Preset = { Name: string; Base: string; Model: string; Values: Record<string, number> };
export type Quat = { X: number; Y: number; Z: number; W: number };
export type Race = { Passed: number; Seconds: number; Piloted: boolean };
export type Report = { Events: number; Impact: number; Air: Vec; Lift: Vec; Force: Vec; Stall: number; InWater: boolean };
export type Ring = { Name: string; Middle: Vec; Normal: Vec; Radius: number };
export type Scene = { Position: Vec; Attitude: Quat; Heading: number; Mode: number; Velocity: Vec; Report: Report; Weight: number; Hands: Input; View: View; Submerged: boolean; Race: Race; Lesson: Lesson; Stroke: number; Seconds: number };
export type Seeded = { Name: string; Seed: number };
export type Setup = { Scene: string; Hash: string; Live: boolean; Error: string; Bird?: Preset };
export type Solid = { Min: Vec; Max: Vec; Finish: number; Tint: number };
export type Thermal = { Base: Vec; Radius: number; Height: number; Rise: number; Life: number };
export type Tree = { Foot: Vec; Height: number; Tint: number };
export type Valley = { Land: HeightField; Conifers: Conifer[] };
export type Vec = { X: number; Y: number; Z: number };
export type View = { Eye: Vec; Heading: number; Vignette: number };
