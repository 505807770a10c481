// The run that is being played: its clock, its timeline and the bar that winds it.

import { button, download, guarded, input, panel, select, show, tell, titleOf } from "./dom";
import type { Frame, Level, Point } from "./protocol";
import { Terrain } from "./terrain";
import type { Workspace } from "./workspace";

/** After a longer hitch the game slows down, rather than leap. */
const LONGEST_FRAME = 0.1;

export class Player {
  terrain!: Terrain;
  frame?: Frame;
  paused = false;
  /** Called when a replay's level takes the place of the current one, or gives it back. */
  onSwap: () => void = () => undefined;
  private owed = 0;
  private steps = 0;
  /** Set while a replay plays, with a level and parameters of its own. */
  private replaying = false;
  private readonly timeline = input("timeline");

  constructor(private readonly work: Workspace) {
    work.on(["current"], guarded(() => this.enter()));
    work.on(["level"], guarded((entry) => entry === work.current && this.restart()));
    work.on(["params", "ghost"], guarded(() => this.retune()));
    button("restart").onclick = guarded(() => this.restart());
    button("pause").onclick = () => this.pause(!this.paused);
    button("back").onclick = () => this.back();
    button("step").onclick = () => this.step();
    button("save-replay").onclick = guarded(() => download(`${titleOf(this.terrain.level.name)}.replay`, work.sim.call("saveReplay", {})));
    this.timeline.oninput = () => this.seek(this.timeline.valueAsNumber);
    this.enter();
  }

  private enter(): void {
    const warnings = [...this.restart(), ...this.work.current.warnings];
    if (warnings.length > 0) tell(`${titleOf(this.work.current.name)}: ${warnings.join("; ")}.`);
  }

  /** Starts the current level again. With a route, that plays until a button is pressed. */
  restart(route?: number[]): string[] {
    const { sim, current, params, ghost } = this.work;
    const warnings = sim.call("load", { level: current.level, params, ghost, route });
    this.begin(current.level, false);
    if (route) this.pause(false);
    return warnings;
  }

  private retune(): void {
    if (this.replaying) this.restart();
    else this.work.sim.call("load", { params: this.work.params, ghost: this.work.ghost });
  }

  openReplay(name: string, data: string): void {
    const { level, note } = this.work.sim.call("openReplay", { name, data });
    this.begin(level, true);
    this.pause(false);
    tell(note);
  }

  private begin(level: Level, replaying: boolean): void {
    if (this.terrain?.level !== level) this.terrain = new Terrain(level);
    if (replaying || this.replaying) this.onSwap();
    this.replaying = replaying;
    this.owed = 0;
  }

  /** Whether what is on the screen is the workspace's current level. */
  get onCurrent(): boolean {
    return !this.replaying;
  }

  pause(paused: boolean): void {
    this.paused = paused;
    button("pause").ariaPressed = String(paused);
  }

  step(): void {
    this.pause(true);
    this.steps++;
  }

  back(): void {
    this.seek((this.frame?.tick ?? 0) - 1);
  }

  private seek(tick: number): void {
    this.pause(true);
    this.work.sim.call("seek", tick);
    if (this.frame) this.frame.tick = tick;
  }

  /** Plays the ticks that some seconds hold. takeButtons is asked only if there are any. */
  advance(seconds: number, view: Point, takeButtons: () => number, halted: boolean): Frame {
    seconds = Math.min(seconds, LONGEST_FRAME);
    const runs = !this.paused && !halted;
    if (runs) this.owed += seconds * (this.frame?.rate ?? 0) * Number(select("speed").value);
    const ticks = Math.floor(this.owed) + this.steps;
    this.owed %= 1;
    this.steps = 0;
    const frame = this.work.sim.call("frame", {
      buttons: ticks > 0 ? takeButtons() : 0, ticks, alpha: runs ? this.owed : 1, seconds, view,
      arcs: input("show-arcs").checked && !halted, contacts: input("show-contacts").checked,
    });
    this.timeline.max = String(frame.length);
    this.timeline.value = String(frame.tick);
    show(panel("tick"), `${frame.tick} / ${frame.length}`);
    return (this.frame = frame);
  }
}
