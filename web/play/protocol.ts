// The calls that internal/app/play answers, and what the server sends.

export type Point = [x: number, y: number];
export type Box = [left: number, top: number, width: number, height: number];
export type Cell = [col: number, row: number];
export type Value = number | boolean | string;
export type Params = Record<string, Value>;

export interface Vec {
  X: number;
  Y: number;
}

export interface Part {
  is: string;
  shape?: string;
  tag?: string;
  until?: string;
}

export interface Thing extends Part {
  name?: string;
  after?: string;
  path?: { Stops: Vec[] | null };
  blink?: object;
}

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
}

export interface ParamInfo {
  key: string;
  unit: string;
  scales: boolean;
  whole: boolean;
  min: number;
  max: number;
  choices: string[] | null;
  help: string;
}

export interface Description {
  params: ParamInfo[];
  presets: { name: string; params: Params }[];
  curves: Record<string, Point[]>;
}

export interface Figures {
  figures: { name: string; value: number; unit: string }[];
  arcs: Point[][];
  speeds: Point[] | null;
}

export interface Actor {
  box: Box;
  velocity: Point;
  pose: string;
  facing: number;
  grounded: boolean;
}

export interface Frame {
  tick: number;
  length: number;
  rate: number;
  clock: number;
  view: Box;
  hero: Actor;
  feet: Point;
  ghost: Actor | null;
  outcome: string;
  held: number;
  state: string;
  events: string[];
  impact: number;
  moved: Record<number, Point>;
  gone: number[];
  open: string[];
  bonuses: number;
  arcs: Point[][];
  contacts: { side: Point; normal: Point }[];
}

export interface Verdict {
  verdict: "solved" | "impossible" | "undecided" | "no goal";
  grounds: string;
  route: number[];
  path: Point[];
  blocked: Point[];
  reach: Box[] | null;
}

export type SearchNode = [col: number, row: number, cost: number, estimate: number];

export interface SceneView {
  seeker: Actor;
  crowd: Actor[];
  target: Box | null;
  route: Point[][];
  status: string;
  search: { expanded: SearchNode[]; open: SearchNode[]; count: number; steps: number } | null;
}

export interface Graph {
  nodes: Point[];
  links: { kind: string; trail: Point[] | null }[];
}

export interface Stroke {
  brush?: string;
  cells?: Cell[];
  width?: number;
  size?: Cell;
}

/** A file's content is in base64. */
interface File {
  name: string;
  data: string;
}

type None = Record<string, never>;

export interface Methods {
  describe: [None, Description];
  set: [{ params: Params; key: string; value: Value }, Params];
  measure: [{ params: Params }, Figures];
  presetText: [{ params: Params }, { toml: string; go: string }];
  readLevel: [File, { level: Level; warnings: string[] | null }];
  levelText: [{ level: Level }, string];
  edit: [{ level: Level } & Stroke, Level];
  check: [{ level: Level; params: Params }, None];
  solve: [{ level: Level; params: Params; reach: boolean }, Verdict];
  load: [{ level?: Level; params: Params; ghost?: Params; route?: number[] }, string[] | null];
  frame: [{ buttons: number; ticks: number; alpha: number; seconds: number; view: Point; arcs: boolean; contacts: boolean }, Frame];
  seek: [{ tick: number }, None];
  saveReplay: [None, string];
  openReplay: [File, { level: Level; note: string }];
  scene: [{ level: Level; params: Params; keep: boolean }, None];
  target: [{ cell: Cell; onCells: boolean; jump: number; dijkstra: boolean }, None];
  advance: [{ state: string; crowd: number; pace: number }, SceneView];
  graph: [None, Graph];
}

export type Args<M extends keyof Methods> = Methods[M][0];
export type Result<M extends keyof Methods> = Methods[M][1];

export interface SetupLevel {
  name: string;
  level: Level;
  /** The preset that it is the test course of. */
  course?: string;
  warnings: string[] | null;
}

/** setup.json. */
export interface Setup {
  /** Counts the changes on disk. It is 0 in a static site, where there are none. */
  revision: number;
  levels: SetupLevel[];
  params: Params;
  /** The preset file that the server may write. */
  presetFile?: string;
  /** What is wrong with the files as they are now. Their last good content stands above. */
  errors: string[] | null;
}
