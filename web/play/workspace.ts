// What the user works on: the open levels and the parameters. The panels change it, and listen to it.

import type { Sim } from "../shared/sim";
import type { Description, Level, Methods, Params, Setup, SetupLevel, Stroke, Value } from "./protocol";
import { fingerprint, keep, onOtherTab, recall, same } from "./store";
import { Tuning } from "./tuning";

const MOST_UNDOS = 200;

export interface Entry extends SetupLevel {
  /** As it came from the server. A level made or opened in the page has none. */
  original?: Level;
  /** A test course and a replay have a feel of their own. */
  feel?: Tuning;
  /** The file of an opened replay. It plays for as long as its level and its feel are left alone. */
  replay?: { name: string; data: string; level: Level; params: Params };
  undo: Level[];
  redo: Level[];
}

/** "current" is another level being chosen, "feel" the other parameters that come with it, and "level" a change to one. */
type Change = "params" | "feel" | "ghost" | "list" | "current" | "level";

export class Workspace {
  entries: Entry[] = [];
  current: Entry;
  ghost?: Params;
  /** The user's own feel. */
  readonly own: Tuning;
  /** The levels that the browser had no room for. */
  private readonly unkept = new WeakSet<Entry>();
  private readonly listeners: [Change[], (entry: Entry) => void][] = [];

  constructor(
    readonly sim: Sim<Methods>,
    readonly description: Description,
    public setup: Setup,
  ) {
    this.own = this.tuningOf(setup.feel, setup.params);
    this.own.adoptFirstRelease();
    this.makeWayFor(setup.levels);
    this.entries = setup.levels.map((level) => this.entryOf(level));
    this.pullOwnLevels();
    this.current = this.find(recall<string>(this.currentKey)) ?? this.entries[0];
    onOtherTab(() => this.pull());
  }

  on(changes: Change[], listener: (entry: Entry) => void): void {
    this.listeners.push([changes, listener]);
  }

  private emit(change: Change, entry = this.current): void {
    for (const [changes, listener] of this.listeners) if (changes.includes(change)) listener(entry);
  }

  // The choice of level is kept apart for each list.
  private get currentKey(): string {
    return `current:${fingerprint(this.setup.levels.map((level) => level.name))}`;
  }

  private tuningOf(name: string, base: Params): Tuning {
    return new Tuning(name, base, (params) => this.sim.ask("set", { params, key: "tile", value: params.tile }).result as Params | undefined);
  }

  private recallLevel(name: string): Level | undefined {
    const level = recall<Level>(`level:${name}`);
    return level && this.sim.ask("check", { level, params: this.own.params }).error === undefined ? level : undefined;
  }

  /** Edits go on from where they were, unless the file has changed since: then they are an undo away. */
  private entryOf(served: SetupLevel): Entry {
    const preset = this.preset(served.course);
    const entry = { ...served, original: served.level, feel: preset && this.tuningOf(served.name, preset), undo: [], redo: [] };
    const edited = this.recallLevel(served.name);
    if (!edited) return entry;
    if (recall<string>(`base:${served.name}`) === fingerprint(served.level)) return { ...entry, level: edited, undo: [served.level] };
    keep(`base:${served.name}`, undefined);
    return { ...entry, undo: [edited] };
  }

  private get ownNames(): string[] {
    return recall<string[]>("own") ?? [];
  }

  private freeName(wanted: string, served: SetupLevel[] = []): string {
    const taken = [...this.ownNames, ...[...this.entries, ...served].map(({ name }) => name)];
    let name = wanted;
    for (let n = 2; taken.includes(name) || recall(`level:${name}`); n++) name = wanted.replace(/(\.\w+)?$/, ` ${n}$1`);
    return name;
  }

  /** Gives another name to each level that was made here and has that of a file. */
  private makeWayFor(served: SetupLevel[]): void {
    for (const { name } of served.filter((level) => this.ownNames.includes(level.name))) {
      const renamed = this.freeName(name, served);
      keep(`level:${renamed}`, recall(`level:${name}`));
      keep("own", this.ownNames.map((other) => (other === name ? renamed : other)));
      keep(`level:${name}`, undefined);
      const entry = this.find(name);
      if (entry && !entry.original) entry.name = renamed;
    }
  }

  /** Opens the levels that any tab has made, and returns whether there were new ones. */
  private pullOwnLevels(): boolean {
    const count = this.entries.length;
    for (const name of this.ownNames.filter((name) => !this.find(name))) {
      const level = this.recallLevel(name);
      if (level) this.entries.push({ name, level, warnings: [], undo: [], redo: [] });
    }
    return this.entries.length > count;
  }

  /** Takes in what other tabs have kept. Every change starts with this, so that it adds to theirs. */
  private pull(): void {
    const feels = new Set([this.own, this.feel]);
    if ([...feels].filter((feel) => feel.pull()).length > 0) this.emit("params");
    if (this.pullOwnLevels()) this.emit("list");
    for (const entry of this.entries) {
      const { original, name } = entry;
      const applies = !original || recall<string>(`base:${name}`) === fingerprint(original);
      const level = (applies ? recall<Level>(`level:${name}`) : undefined) ?? original;
      if (!level || same(level, entry.level) || this.unkept.has(entry)) continue;
      entry.undo.push(entry.level);
      entry.level = level;
      this.emit("level", entry);
    }
  }

  private find(name?: string): Entry | undefined {
    return this.entries.find((entry) => entry.name === name);
  }

  preset(name?: string): Params | undefined {
    return this.description.presets.find((preset) => preset.name === name)?.params;
  }

  /** The feel that is being played and tuned. */
  get feel(): Tuning {
    return this.current.feel ?? this.own;
  }

  get params(): Params {
    return this.feel.params;
  }

  /** Whether the parameters are those of a preset or of the file, so that replacing them loses nothing. */
  get untuned(): boolean {
    return same(this.params, this.setup.params) || this.description.presets.some((preset) => same(preset.params, this.params));
  }

  setParams(params: Params): void {
    this.feel.set(params);
    this.emit("params");
  }

  setParam(key: string, value: Value): void {
    this.feel.pull();
    this.setParams(this.sim.call("set", { params: this.params, key, value }));
  }

  setGhost(name: string): void {
    this.ghost = this.preset(name);
    this.emit("ghost");
  }

  choose(entry: Entry): void {
    const before = this.params;
    this.current = entry;
    this.feel.pull();
    keep(this.currentKey, entry.name);
    if (before !== this.params) this.emit("feel");
    this.emit("current");
  }

  /** What a level is played with once it is chosen. */
  paramsFor(entry: Entry): Params {
    return (entry.feel ?? this.own).params;
  }

  /** Opens a level that no file on the server stands behind. */
  add(level: Level, warnings: string[] = []): void {
    const entry = { name: this.freeName(level.name), level, warnings, undo: [], redo: [] };
    this.keepLevel(entry);
    this.open(entry);
  }

  /** Opens a replay, with its own level and feel. The level is kept over a reload only once it is edited. */
  addReplay(name: string, data: string): void {
    const { level, params } = this.sim.call("openReplay", { name, data });
    const feel = this.tuningOf(`replay:${fingerprint(data)}`, params);
    feel.set(params);
    this.entries = this.entries.filter((entry) => entry.replay?.data !== data || entry.replay.level !== entry.level);
    this.open({ name: this.freeName(name), level, feel, replay: { name, data, level, params }, warnings: [], undo: [], redo: [] });
  }

  private open(entry: Entry): void {
    this.entries.push(entry);
    this.emit("list");
    this.choose(entry);
  }

  /** Takes back every edit of the current level or, if it is the page's own, closes it. */
  discard(): void {
    const entry = this.current;
    if (entry.original) return this.replace(entry, entry.original);
    keep(`level:${entry.name}`, undefined);
    keep("own", this.ownNames.filter((name) => name !== entry.name));
    this.entries = this.entries.filter((other) => other !== entry);
    this.listChanged();
  }

  private listChanged(): void {
    this.emit("list");
    if (!this.entries.includes(this.current)) this.choose(this.entries[0]);
  }

  edit(stroke: Stroke): void {
    this.pull();
    const level = this.sim.call("edit", { level: this.current.level, ...stroke });
    // A level that makes no game, as with too many keys, is refused here and not when it is played.
    this.sim.call("check", { level, params: this.params });
    this.replace(this.current, level);
  }

  /** Puts another level in the place of one, which an undo brings back. */
  replace(entry: Entry, level: Level): void {
    if (same(level, entry.level)) return;
    entry.undo = [...entry.undo.slice(-MOST_UNDOS), entry.level];
    entry.redo = [];
    this.put(entry, level);
  }

  undoOrRedo(from: "undo" | "redo"): void {
    this.pull();
    const entry = this.current;
    const level = entry[from].pop();
    if (!level) return;
    entry[from === "undo" ? "redo" : "undo"].push(entry.level);
    this.put(entry, level);
  }

  private put(entry: Entry, level: Level): void {
    entry.level = entry.original && same(level, entry.original) ? entry.original : level;
    this.keepLevel(entry);
    this.emit("level", entry);
  }

  private keepLevel(entry: Entry): void {
    const { original, name, level } = entry;
    const edited = level !== original;
    if (keep(`level:${name}`, edited ? level : undefined)) this.unkept.delete(entry);
    else this.unkept.add(entry);
    keep(`base:${name}`, edited && original ? fingerprint(original) : undefined);
    if (!original && !this.ownNames.includes(name)) keep("own", [...this.ownNames, name]);
  }

  /** Takes in what was saved on disk. The file wins over edits in the page, which an undo brings back. */
  reload(setup: Setup): void {
    this.setup = setup;
    this.makeWayFor(setup.levels);
    const served = setup.levels.map((level) => {
      const entry = this.find(level.name) ?? this.entryOf(level);
      const { warnings, teachable, question, guesses, notes } = level;
      Object.assign(entry, { warnings, teachable, question, guesses, notes });
      if (same(entry.original, level.level)) return entry;
      if (!same(entry.level, level.level)) entry.undo.push(entry.level);
      entry.level = entry.original = level.level;
      entry.redo = [];
      keep(`base:${entry.name}`, undefined);
      this.emit("level", entry);
      return entry;
    });
    this.entries = [...served, ...this.entries.filter((entry) => !entry.original)];
    this.listChanged();
    if (this.own.rebase(setup.params)) this.emit(this.feel === this.own ? "params" : "feel");
  }
}
