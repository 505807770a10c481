// The list of levels with their verdicts, and the buttons that show a verdict.

import { button, capitalized, guarded, make, panel, tell, titleOf } from "./dom";
import type { Player } from "./player";
import type { Point, Verdict } from "./protocol";
import type { Solver } from "./solver";
import type { Entry, Workspace } from "./workspace";

export class LevelList {
  /** The verdict that is drawn over the level. */
  shown?: Verdict;
  private awaited?: Entry;
  private rows = new Map<Entry, [name: HTMLButtonElement, verdict: HTMLButtonElement]>();

  constructor(
    private readonly work: Workspace,
    private readonly solver: Solver,
    private readonly player: Player,
    private readonly lookAt: (place?: Point) => void,
  ) {
    work.on(["list"], () => this.build());
    work.on(["params", "feel", "level", "current"], () => {
      this.shown = undefined;
      this.refresh();
    });
    solver.listeners.push(guarded((entry) => {
      this.refresh();
      if (entry === this.awaited && entry === work.current) this.present(entry);
    }));
    button("solve").onclick = guarded(() => this.present(work.current));
    button("harder").onclick = () => {
      solver.tryHarder(work.current);
      this.refresh();
      this.present(work.current);
    };
    this.build();
  }

  private build(): void {
    const items: HTMLElement[] = [];
    this.rows = new Map();
    let heading = "";
    for (const entry of this.work.entries) {
      const group = entry.course ? "Test courses" : entry.original ? "Levels" : entry.replay ? "Replays" : "Made here";
      if (group !== heading) items.push(make("h2", {}, (heading = group)));
      const name = make("button", { className: "name", title: entry.name, onclick: guarded(() => this.work.choose(entry)) }, this.titleOf(entry));
      const verdict = make("button", { onclick: guarded(() => this.present(entry)) });
      this.rows.set(entry, [name, verdict]);
      items.push(make("div", { className: "level" }, name, verdict));
    }
    panel("levels").replaceChildren(...items);
    this.refresh();
  }

  /** A level's title, with as much of its path as tells it from others under its heading. */
  private titleOf(entry: Entry): string {
    const twins = this.work.entries.filter((other) => other !== entry && !other.course === !entry.course && titleOf(other.name) === titleOf(entry.name));
    const tail = ({ name }: Entry, parts: number): string => name.split(/[/\\]/).slice(-parts).join("/");
    let parts = 1;
    while (parts < 16 && twins.some((twin) => tail(twin, parts) === tail(entry, parts))) parts++;
    return twins.length > 0 ? tail(entry, parts) : titleOf(entry.name);
  }

  private refresh(): void {
    button("harder").hidden = this.solver.verdict(this.work.current)?.verdict !== "undecided";
    for (const [entry, [name, chip]] of this.rows) {
      const verdict = this.solver.verdict(entry);
      const action = verdict?.verdict === "solved" ? "Play the route" : "Show what blocks it";
      name.ariaCurrent = String(entry === this.work.current);
      name.classList.toggle("edited", entry.original !== undefined && entry.level !== entry.original);
      chip.className = `verdict ${verdict?.verdict.replace(" ", "-") ?? "pending"}`;
      chip.textContent = verdict?.verdict ?? "solving";
      const guessed = entry.guesses?.length ? " It rests on guesses, which the Teach tab lists." : "";
      chip.classList.toggle("guessed", guessed !== "" && verdict?.verdict !== "unclear");
      chip.title = verdict ? `${verdict.grounds}. ${action}.${guessed}` : "The solver is working";
      chip.ariaLabel = `${titleOf(entry.name)}: ${chip.title}`;
    }
  }

  /** Plays a level's route, or shows what blocks it, as soon as that is known. */
  private present(entry: Entry): void {
    if (entry !== this.work.current) this.work.choose(entry);
    const verdict = this.solver.verdict(entry);
    this.awaited = verdict ? undefined : entry;
    if (!verdict) return tell("Solving…");
    this.shown = verdict;
    const grounds = capitalized(verdict.grounds);
    this.player.restart(verdict.verdict === "solved" ? verdict.route : undefined);
    this.lookAt(verdict.blocked.at(0));
    if (verdict.verdict === "solved") tell(`${grounds}. Press a key to take over.`);
    else tell(`${grounds}.`, "bad");
  }
}
