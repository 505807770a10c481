// Mends the current level in a worker whenever it is broken: shows the remedies as ghosts, and applies one, or tunes instead.

import { button, capitalized, guarded, make, messageOf, panel, select, show, tell } from "./dom";
import { feet, type Pen } from "./pen";
import type { Cell, Level, Mending, Params, Point, Remedy } from "./protocol";
import type { RemoteSim } from "./remote";
import type { Solver } from "./solver";
import { same } from "./store";
import type { Terrain } from "./terrain";
import type { Workspace } from "./workspace";

const COLORS = ["#15803d", "#7c3aed", "#0e7490"];

const hasGhost = ({ edits }: Remedy, at: Cell): boolean => edits.some(({ cell }) => same(cell, at));

interface Question {
  level: Level;
  params: Params;
  answer?: Mending;
}

export class Remedies {
  private question?: Question;
  private tuning?: object;
  /** The remedy whose button is pointed at. */
  private pointed?: Remedy;
  /** Takes back what was last applied, for as long as nothing else has changed. */
  private last?: { holds: () => boolean; undo: () => void };

  constructor(
    private readonly work: Workspace,
    private readonly solver: Solver,
    private readonly remote: RemoteSim,
    private readonly lookAt: (cell: Cell) => void,
  ) {
    button("mend-undo").onclick = guarded(() => this.last?.undo());
    button("mend-tune").onclick = guarded(() => this.tune(select("mend-key").value));
    work.on(["params", "feel", "list", "level", "current"], () => this.refresh());
    solver.listeners.push(() => this.refresh());
  }

  private get shown(): Remedy[] {
    return (this.question?.answer?.remedies ?? []).filter(({ edits }) => edits.length > 0);
  }

  /** Follows the verdict on the current level. */
  private refresh(): void {
    const { current, params } = this.work;
    const broken = ["impossible", "undecided"].includes(this.solver.verdict(current)?.verdict ?? "");
    if (!broken || this.question?.level !== current.level || this.question.params !== params) {
      if (this.tuning ?? (this.question && !this.question.answer)) this.remote.stop();
      this.tuning = this.pointed = undefined;
      this.question = broken ? { level: current.level, params } : undefined;
      if (this.question) void this.ask(this.question);
      this.list();
    }
    if (!this.last?.holds()) this.last = undefined;
    panel("mend-broken").hidden = !broken;
    button("mend-undo").hidden = !this.last;
    panel("mend").hidden = !broken && !this.last;
  }

  private async ask(question: Question): Promise<void> {
    const { level, params } = question;
    question.answer = await this.remote.call("mend", { level, params }).catch((error: unknown) => ({ summary: messageOf(error), remedies: [] }));
    if (question === this.question) this.list();
  }

  private list(): void {
    const { answer } = this.question ?? {};
    show(panel("mend-status"), answer ? capitalized(answer.summary.replace(/^mended/, "it can be mended")) : "Looking for remedies…");
    panel("mend-list").replaceChildren(...this.shown.map((remedy, i) => {
      const point = (): void => {
        this.pointed = remedy;
        this.lookAt(remedy.edits[0].cell);
      };
      const leave = (): void => (this.pointed = undefined);
      const number = make("b", {}, String(i + 1));
      number.style.background = COLORS[i % COLORS.length];
      return make("button", { title: remedy.text, onclick: guarded(() => this.apply(remedy)), onpointerenter: point, onfocus: point, onpointerleave: leave, onblur: leave }, number, capitalized(remedy.text));
    }));
    if (this.question) this.listKeys();
    button("mend-tune").disabled = this.tuning !== undefined;
  }

  /** Offers first the parameters that have been changed, and then those that matter most. */
  private listKeys(): void {
    const { params, feel, sim } = this.work;
    const changed = Object.keys(params).filter((key) => key !== "tile" && !same(params[key], feel.base[key]));
    const essentials = sim.call("essentials", { params }).map(({ key }) => key);
    const keys = new Set([...(changed.length > 3 ? [] : changed), ...essentials.filter((key) => key.startsWith("jump.")), ...essentials]);
    select("mend-key").replaceChildren(...[...keys].map((key) => make("option", {}, key)));
  }

  private apply(remedy: Remedy): void {
    const { work } = this;
    const entry = work.current;
    work.replace(entry, remedy.level);
    const mended = entry.level;
    this.last = { holds: () => work.current === entry && entry.level === mended, undo: () => work.undoOrRedo("undo") };
    this.refresh();
    tell(`Mended: ${remedy.text}.`);
  }

  /** Changes one parameter so that all the levels that are played with this feel can be finished. */
  private async tune(key: string): Promise<void> {
    const { work, solver } = this;
    const before = work.params;
    const counts = (verdict?: string): boolean => verdict !== "no goal" && verdict !== "unclear";
    const levels = work.entries.filter((entry) => work.paramsFor(entry) === before && counts(solver.verdict(entry)?.verdict)).map(({ level }) => level);
    const job = (this.tuning = {});
    button("mend-tune").disabled = true;
    tell("Tuning…");
    const { summary, params } = await this.remote.call("tune", { levels, params: before, key }).catch((error: unknown) => ({ summary: messageOf(error), params: undefined }));
    if (this.tuning !== job) return;
    this.tuning = undefined;
    button("mend-tune").disabled = false;
    tell(summary, params ? "plain" : "bad");
    if (!params) return;
    work.setParams(params);
    const after = work.params;
    this.last = { holds: () => work.params === after, undo: () => work.setParams(before) };
    this.refresh();
  }

  /** The first remedy that has a ghost in a cell. */
  at(cell: Cell): Remedy | undefined {
    return this.shown.find((remedy) => hasGhost(remedy, cell));
  }

  /** Applies the remedy that has a ghost in a cell, if one does. */
  click(cell: Cell): void {
    const remedy = this.at(cell);
    if (remedy) this.apply(remedy);
  }

  /** Draws the ghosts. While one is pointed at, the others fade, and its route shows. */
  draw(pen: Pen, terrain: Terrain, cursor?: Cell): void {
    const chosen = this.pointed ?? (cursor && this.at(cursor));
    for (const [i, remedy] of [...this.shown.entries()].reverse()) {
      const color = COLORS[i % COLORS.length];
      pen.ctx.globalAlpha = chosen && chosen !== remedy ? 0.2 : 1;
      if (chosen === remedy) pen.lines(`${color}b0`, 2.5, [remedy.path], [2, 6]);
      for (const { cell, to } of remedy.edits) {
        const box = terrain.cellBox(cell);
        const [x, y, w, h] = box;
        const corners: Point[][] = [[[x, y], [x + w, y + h]], [[x + w, y], [x, y + h]]];
        pen.fill(to === "empty" ? "#ffffffa0" : `${color}60`, [x, y, w, to === "one-way" ? h / 3 : h]);
        if (to === "empty") pen.lines(color, 2, corners);
        pen.frame(color, 2, box, [5, 4]);
        const numbers = this.shown.flatMap((other, n) => (hasGhost(other, cell) ? [n + 1] : []));
        pen.text("#fff", 11, [feet(box)[0], y - 11 * pen.pixel], numbers.join(","), color);
      }
    }
    pen.ctx.globalAlpha = 1;
  }
}
