// What the user works on: the open levels and the parameters. The panels change it, and listen to it.

import type { Sim } from "../shared/sim";
import { tell } from "./dom";
import type { Description, Level, Methods, Params, Setup, SetupLevel, Stroke, Value } from "./protocol";
import { fingerprint, keep, recall, same } from "./store";

const MOST_UNDOS = 200;

export interface Entry extends SetupLevel {
  /** As it came from the server. A level made or opened in the page has none. */
  original?: Level;
  undo: Level[];
  redo: Level[];
}

/** "current" is another level being chosen, and "level" a change to one. */
type Change = "params" | "ghost" | "list" | "current" | "level";

export class Workspace {
  entries: Entry[] = [];
  current: Entry;
  params: Params;
  ghost?: Params;
  /** The user's own parameters, while a test course has brought its preset. */
  private setAside?: Params;
  private readonly listeners: [Change[], (entry: Entry) => void][] = [];

  constructor(
    readonly sim: Sim<Methods>,
    readonly description: Description,
    public setup: Setup,
  ) {
    this.params = this.checked(recall<Params>(this.paramsKey)) ?? setup.params;
    this.entries = setup.levels.map((level) => this.entryOf(level));
    for (const name of recall<string[]>("own") ?? []) {
      const level = this.recallLevel(name);
      if (level && !this.find(name)) this.entries.push({ name, level, warnings: [], undo: [], redo: [] });
    }
    this.current = this.find(recall<string>(this.currentKey)) ?? this.entries[0];
    this.useParamsFor(this.current);
  }

  on(changes: Change[], listener: (entry: Entry) => void): void {
    this.listeners.push([changes, listener]);
  }

  private emit(change: Change, entry = this.current): void {
    for (const [changes, listener] of this.listeners) if (changes.includes(change)) listener(entry);
  }

  // Tuning is kept apart for each preset that the page is started with, and the choice of level for each list.
  private get paramsKey(): string {
    return `params:${fingerprint(this.setup.params)}`;
  }

  private get currentKey(): string {
    return `current:${fingerprint(this.setup.levels.map((level) => level.name))}`;
  }

  private checked(params?: Params): Params | undefined {
    return params && (this.sim.ask("set", { params, key: "tile", value: params.tile }).result as Params | undefined);
  }

  private recallLevel(name: string): Level | undefined {
    const level = recall<Level>(`level:${name}`);
    return level && this.sim.ask("check", { level, params: this.params }).error === undefined ? level : undefined;
  }

  /** Edits go on from where they were, unless the file has changed since: then they are an undo away. */
  private entryOf(served: SetupLevel): Entry {
    const entry = { ...served, original: served.level, undo: [], redo: [] };
    const edited = this.recallLevel(served.name);
    if (!edited) return entry;
    const outdated = recall<string>(`base:${served.name}`) !== fingerprint(served.level);
    return outdated ? { ...entry, undo: [edited] } : { ...entry, level: edited, undo: [served.level] };
  }

  private find(name?: string): Entry | undefined {
    return this.entries.find((entry) => entry.name === name);
  }

  preset(name?: string): Params | undefined {
    return this.description.presets.find((preset) => preset.name === name)?.params;
  }

  /** Whether the parameters are those of a preset or of the file, so that replacing them loses nothing. */
  get untuned(): boolean {
    return same(this.params, this.setup.params) || this.description.presets.some((preset) => same(preset.params, this.params));
  }

  setParams(params: Params): void {
    this.params = params;
    this.keepParams();
    this.emit("params");
  }

  private keepParams(): void {
    this.setAside = undefined;
    keep(this.paramsKey, same(this.params, this.setup.params) ? undefined : this.params);
  }

  /** Notes what the page itself has written to the preset file, so that it is not taken for news. */
  saved(params: Params): void {
    keep(this.paramsKey, undefined);
    this.setup = { ...this.setup, params };
    this.keepParams();
  }

  setParam(key: string, value: Value): void {
    this.setParams(this.sim.call("set", { params: this.params, key, value }));
  }

  setGhost(name: string): void {
    this.ghost = this.preset(name);
    this.emit("ghost");
  }

  choose(entry: Entry): void {
    const before = this.params;
    if (entry !== this.current) this.useParamsFor(entry);
    this.current = entry;
    keep(this.currentKey, entry.name);
    this.emit("current");
    if (before !== this.params) this.emit("params");
  }

  /** A test course brings its preset, unless there is tuning to try on it. */
  private broughtBy(entry: Entry): Params | undefined {
    const preset = this.preset(entry.course);
    return preset && this.untuned ? preset : undefined;
  }

  private useParamsFor(entry: Entry): void {
    const [own, brought] = [this.setAside ?? this.params, this.broughtBy(entry)];
    this.params = brought ?? own;
    this.setAside = brought && own;
  }

  /** What a level is played with once it is chosen. */
  paramsFor(entry: Entry): Params {
    return entry === this.current ? this.params : (this.broughtBy(entry) ?? this.setAside ?? this.params);
  }

  /** Opens a level that no file on the server stands behind. */
  add(level: Level, warnings: string[] = []): void {
    // Another tab may have made levels too.
    const own = recall<string[]>("own") ?? [];
    let name = level.name;
    for (let n = 2; own.includes(name) || this.find(name); n++) name = level.name.replace(/(\.\w+)?$/, ` ${n}$1`);
    const entry = { name, level, warnings, undo: [], redo: [] };
    this.entries.push(entry);
    keep(`level:${name}`, level);
    keep("own", [...own, name]);
    this.listChanged();
    this.choose(entry);
  }

  /** Takes back every edit of the current level or, if it is the page's own, closes it. */
  discard(): void {
    const entry = this.current;
    if (entry.original) return this.replace(entry, entry.original);
    keep(`level:${entry.name}`, undefined);
    keep("own", recall<string[]>("own")?.filter((name) => name !== entry.name));
    this.entries = this.entries.filter((other) => other !== entry);
    this.listChanged();
  }

  private listChanged(): void {
    this.emit("list");
    if (!this.entries.includes(this.current)) this.choose(this.entries[0]);
  }

  edit(stroke: Stroke): void {
    const level = this.sim.call("edit", { level: this.current.level, ...stroke });
    // A level that makes no game, as with too many keys, is refused here and not when it is played.
    this.sim.call("check", { level, params: this.params });
    this.replace(this.current, level);
  }

  private replace(entry: Entry, level: Level): void {
    if (same(level, entry.level)) return;
    entry.undo = [...entry.undo.slice(-MOST_UNDOS), entry.level];
    entry.redo = [];
    this.put(entry, level);
  }

  undoOrRedo(from: "undo" | "redo"): void {
    const entry = this.current;
    const level = entry[from].pop();
    if (!level) return;
    entry[from === "undo" ? "redo" : "undo"].push(entry.level);
    this.put(entry, level);
  }

  private put(entry: Entry, level: Level): void {
    const { original, name } = entry;
    entry.level = original && same(level, original) ? original : level;
    const edited = entry.level !== original;
    keep(`level:${name}`, edited ? level : undefined);
    keep(`base:${name}`, edited && original ? fingerprint(original) : undefined);
    this.emit("level", entry);
  }

  /** Takes in what was saved on disk. The file wins over edits in the page, which an undo brings back. */
  reload(setup: Setup): void {
    const params = same(setup.params, this.setup.params) ? undefined : this.tunedOver(setup.params);
    if (params) keep(this.paramsKey, undefined);
    this.setup = setup;
    const served = setup.levels.map((level) => {
      const entry = this.find(level.name) ?? this.entryOf(level);
      entry.warnings = level.warnings;
      if (same(entry.original, level.level)) return entry;
      entry.original = same(entry.level, level.level) ? entry.level : level.level;
      this.replace(entry, entry.original);
      return entry;
    });
    this.entries = [...served, ...this.entries.filter((entry) => !entry.original)];
    this.listChanged();
    if (params) this.setParams(params);
  }

  /** A preset file's new values, with the tuning of those that it has not changed. */
  private tunedOver(file: Params): Params {
    const { params, setup } = this;
    if (this.untuned || same(params, file)) return file;
    const tuned = Object.entries(params).filter(([key]) => file[key] === setup.params[key] && key in file);
    const merged = params.tile === file.tile && file.tile === setup.params.tile && this.checked({ ...file, ...Object.fromEntries(tuned) });
    if (!merged) tell("The preset file has changed, but does not go with your tuning. Pick it as the preset to use it.");
    return merged || params;
  }
}
