// The run that is being played: its clock, its timeline and the bar that winds it.

import { button, download, guarded, input, panel, select, show, tell, titleOf } from "./dom";
import type { Frame, Point } from "./protocol";
import { same } from "./store";
import { Terrain } from "./terrain";
import type { Workspace } from "./workspace";

/** After a longer hitch the game slows down, rather than leap. */
const LONGEST_FRAME = 0.1;

export class Player {
  terrain!: Terrain;
  frame?: Frame;
  paused = false;
  /** It is paused because it was wound back, so that a press takes over. */
  wound = false;
  private owed = 0;
  private steps = 0;
  private held = 0;
  private readonly timeline = input("timeline");

  constructor(private readonly work: Workspace) {
    work.on(["current"], guarded(() => this.enter()));
    work.on(["level"], guarded((entry) => entry === work.current && this.restart()));
    work.on(["params"], guarded(() => work.sim.call("load", { params: work.params, ghost: work.ghost })));
    work.on(["ghost"], guarded(() => work.sim.call("ghost", { params: work.ghost })));
    button("restart").onclick = guarded(() => this.restart());
    button("pause").onclick = () => this.pause(!this.paused);
    button("back").onclick = () => this.back();
    button("step").onclick = () => this.step();
    button("save-replay").onclick = guarded(() => download(`${titleOf(this.terrain.level.name)}.replay`, work.sim.call("saveReplay", {})));
    this.timeline.oninput = () => this.seek(this.timeline.valueAsNumber);
    this.enter();
  }

  private enter(): void {
    const { warnings: all, guesses = [] } = this.work.current;
    // A scene has many warnings, which would cover it. Those that are guesses are listed in their own panel.
    const others = all.filter((warning) => !guesses.includes(warning));
    const listed = all.length - others.length;
    const warnings = [...this.restart(), ...(listed > 1 ? [...others, `${listed} warnings are in the Teach tab`] : all)];
    if (warnings.length > 0) tell(`${titleOf(this.work.current.name)}: ${warnings.join("; ")}.`);
  }

  /** Starts the current level again. With a route, that plays until a button is pressed. */
  restart(route?: number[]): string[] {
    const { sim, current, params, ghost } = this.work;
    const { level, replay } = current;
    let warnings: string[] = [];
    if (!route && replay?.level === level && same(replay.params, params)) {
      tell(sim.call("openReplay", { name: replay.name, data: replay.data }).note);
      sim.call("ghost", { params: ghost });
    } else {
      warnings = sim.call("load", { level, params, ghost, route });
    }
    if (this.terrain?.level !== level) this.terrain = new Terrain(level);
    this.owed = 0;
    this.pause(false);
    return warnings;
  }

  pause(paused: boolean): void {
    this.paused = paused;
    this.wound = false;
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
    this.wound = true;
    this.work.sim.call("seek", tick);
    if (this.frame) this.frame.tick = tick;
  }

  /** Plays the ticks that some seconds hold. While it runs, takeButtons is asked only if there are any. */
  advance(seconds: number, view: Point, takeButtons: () => number, halted: boolean): Frame {
    seconds = Math.min(seconds, LONGEST_FRAME);
    const early = this.paused && !halted ? takeButtons() : undefined;
    if (this.wound && early && early & ~this.held) {
      this.pause(false);
      this.steps = 1;
    }
    const runs = !this.paused && !halted;
    if (runs) this.owed += seconds * (this.frame?.rate ?? 0) * Number(select("speed").value);
    const ticks = Math.floor(this.owed) + this.steps;
    this.owed %= 1;
    this.steps = 0;
    this.held = early ?? (ticks > 0 ? takeButtons() : this.held);
    const frame = this.work.sim.call("frame", {
      buttons: this.held, ticks, alpha: runs ? this.owed : 1, seconds, view,
      arcs: input("show-arcs").checked && !halted, contacts: input("show-contacts").checked,
    });
    this.timeline.max = String(frame.length);
    this.timeline.value = String(frame.tick);
    show(panel("tick"), `${frame.tick} / ${frame.length}`);
    return (this.frame = frame);
  }
}
