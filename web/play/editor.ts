// The Edit panel: brushes, strokes, undo, and saving as a text level.

import { button, capitalized, download, guarded, input, make, panel, select, titleOf } from "./dom";
import { INK, middle, Pen } from "./pen";
import type { Cell, Level, MeaningInfo, Stroke, Thing } from "./protocol";
import { drawPart } from "./scenery";
import { MEANINGS } from "./sprites";
import { same } from "./store";
import { outlineOf, type Terrain } from "./terrain";
import type { Workspace } from "./workspace";

interface Brush {
  label: string;
  /** The right side of a legend's rule. NAME stands for the chosen colour of key. */
  means: string;
  /** How its button looks, where the first word does not say. */
  looks?: Partial<Thing>;
  /** "one" places a single thing, and "path" one that moves to where the stroke ends. */
  lays?: "one" | "path";
}

const LABELS: Record<string, string | undefined> = { empty: "Erase", hazard: "Spikes", zone: "Wind" };

const BODY = "shape=box(0.125,0.25,0.75,0.75)";

/** Brushes beside the one that each meaning has. */
const VARIANTS: Brush[] = [
  { label: "Ramp up", means: "solid shape=ramp(0,1)", looks: { shape: "polygon(0,1;1,0;1,1)" } },
  { label: "Ramp down", means: "solid shape=ramp(1,0)", looks: { shape: "polygon(0,0;1,1;0,1)" } },
  { label: "Ice", means: "solid tag=ice", looks: { tag: "ice" } },
  { label: "Timed trap", means: "hazard blink=1,1" },
  { label: "Lift", means: "one-way speed=3 wait=0.5", lays: "path" },
  { label: "Walker", means: `enemy walk=left wake=12 stomp=3 ${BODY}`, looks: { traits: { stomp: 3 } }, lays: "one" },
  { label: "Chaser", means: `enemy chase=6 ${BODY}`, looks: { traits: { chase: 6 } }, lays: "one" },
  { label: "Cannon", means: "enemy shoot=1.5 sight=8 speed=0", looks: { traits: { shoot: 1.5 } }, lays: "one" },
  { label: "Dash power", means: "power dash.enabled=true dash.ways=8", lays: "one" },
  { label: "One-use key", means: "key NAME uses=1", lays: "one" },
  { label: "Toggle", means: "switch NAME toggle=true", lays: "one" },
  { label: "Timer", means: "switch NAME for=2", lays: "one" },
  { label: "Switched on", means: "solid while=NAME" },
];

function brushOf({ name, brush, counted, sign }: MeaningInfo): Brush {
  return { label: LABELS[name] ?? capitalized(name), means: brush, lays: (counted && sign !== "dot" && sign !== "brick") || name === "start" ? "one" : undefined };
}

const BLANK = `${`${".".repeat(48)}\n`.repeat(13)}..S${".".repeat(42)}G..\n${`${"#".repeat(48)}\n`.repeat(2)}`;

export class Editor {
  private readonly brushes = [...[...MEANINGS.values()].filter(({ brush }) => brush).map(brushOf), ...VARIANTS];
  private brush = this.brushes[0];
  private cells: Cell[] = [];
  private erasing = false;

  constructor(private readonly work: Workspace) {
    select("brush-name").onchange = () => this.buildPalette();
    button("undo").onclick = () => work.undoOrRedo("undo");
    button("redo").onclick = () => work.undoOrRedo("redo");
    button("discard").onclick = guarded(() => (work.current.original ?? confirm("Close this level? It is kept nowhere else unless you have saved it.")) && work.discard());
    button("new-level").onclick = guarded(() => work.add(work.sim.call("readLevel", { name: "untitled.txt", data: btoa(BLANK) }).level));
    button("save-level").onclick = guarded(() => this.save());
    input("cols").onchange = input("rows").onchange = guarded(() => {
      const size: Cell = [Math.round(input("cols").valueAsNumber) || 0, Math.round(input("rows").valueAsNumber) || 0];
      this.refresh();
      work.edit({ size });
    });
    addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey) || panel("edit").hidden || !["z", "y"].includes(event.key.toLowerCase())) return;
      event.preventDefault();
      work.undoOrRedo(event.shiftKey || event.key === "y" ? "redo" : "undo");
    });
    work.on(["current", "level"], () => this.refresh());
    this.refresh();
  }

  private save(): void {
    const { level, name } = this.work.current;
    const { X, Y } = level.cell;
    const warning = `The cells of this level are ${X}×${Y}, but those of a text level are square. Its widths will change, and so may its verdict. Save it anyway?`;
    if (X === Y || confirm(warning)) download(`${titleOf(name)}.txt`, this.work.sim.call("levelText", { level }));
  }

  /** Offers the names that the level uses, and six more. */
  private listNames({ things, sorts }: Level): void {
    const used = [...(things ?? []).flatMap((t) => [t.name, t.until, t.after, t.while]), ...sorts.flatMap((parts) => (parts ?? []).map((part) => part.until))];
    const names = [...new Set([...used.filter((name) => name !== undefined), ..."abcdef"])];
    const list = select("brush-name");
    if (same(names, [...list.options].map(({ value }) => value))) return;
    const chosen = list.value;
    list.replaceChildren(...names.map((name) => make("option", { value: name, selected: name === chosen }, name)));
    this.buildPalette();
  }

  private refresh(): void {
    const { level, undo, redo, original } = this.work.current;
    this.listNames(level);
    input("cols").valueAsNumber = level.cols;
    input("rows").valueAsNumber = level.rows;
    button("undo").disabled = undo.length === 0;
    button("redo").disabled = redo.length === 0;
    button("discard").textContent = original ? "Revert" : "Close";
  }

  private buildPalette(): void {
    const choices = this.brushes.map((brush) => {
      const radio = make("input", { type: "radio", name: "brush", value: brush.label, checked: brush === this.brush, onchange: () => (this.brush = brush) });
      return make("label", {}, radio, icon(brush), brush.label);
    });
    panel("brushes").replaceChildren(...choices);
  }

  begin(cell: Cell, erasing: boolean): void {
    this.cells = [cell];
    this.erasing = erasing;
  }

  /** Carries the stroke on to a cell, through those between. */
  extend(to: Cell): void {
    const from = this.cells.at(-1);
    if (!from) return;
    const lays = this.erasing ? undefined : this.brush.lays;
    if (lays) {
      this.cells = lays === "one" ? [to] : [this.cells[0], to];
      return;
    }
    const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    for (let i = 1; i <= steps; i++) this.cells.push(from.map((n, axis) => Math.round(n + ((to[axis] - n) * i) / steps)) as Cell);
  }

  get drawing(): boolean {
    return this.cells.length > 0;
  }

  cancel(): void {
    this.cells = [];
  }

  finish(): void {
    const cells = this.cells.splice(0);
    if (cells.length > 0) this.work.edit(this.strokeOf(cells));
  }

  private strokeOf(cells: Cell[]): Stroke {
    const name = JSON.stringify(select("brush-name").value);
    if (this.erasing) return { brush: "empty", cells };
    if (this.brush.lays !== "path") return { brush: this.brush.means.replace("NAME", () => name), cells };
    const [dx, dy] = [0, 1].map((axis) => cells[cells.length - 1][axis] - cells[0][axis]);
    const waits = input("lift-waits").checked ? ` after=${name}` : "";
    return { brush: `${this.brush.means} move=${dx},${dx === 0 && dy === 0 ? -4 : dy}${waits}`, cells: [cells[0]], width: 3 };
  }

  draw(pen: Pen, terrain: Terrain): void {
    const boxes = this.cells.map((cell) => terrain.cellBox(cell));
    for (const box of boxes) pen.fill(this.erasing ? "#e5484d70" : `${INK}70`, box);
    if (this.brush.lays === "path") pen.lines(INK, 2, [boxes.map(middle)], [2, 6]);
    pen.frame(`${INK}80`, 1.5, terrain.bounds, [6, 6]);
  }
}

function icon(brush: Brush): HTMLCanvasElement {
  const pen = new Pen(make("canvas", { width: 64, height: 64 }));
  const is = brush.means.split(" ")[0];
  const name = select("brush-name").value;
  pen.ctx.setTransform(40, 0, 0, 40, 12, is === "goal" ? 26 : 12);
  pen.pixel = 1 / 20;
  pen.fill("#cfe5f3", [-1, -1, 3, 3]);
  const until = brush.means.includes("NAME") ? name : undefined;
  drawPart(pen, { is, until, ...brush.looks, outline: outlineOf(brush.looks?.shape) }, [0, 0, 1, 1], 1, 0);
  if (brush.lays === "path") pen.lines(INK, 2, [[[0.5, 0.5], [0.5, 1.1]]], [1, 4]);
  if (brush.means.includes("blink")) pen.fill("#cfe5f3b0", [0.5, 0, 0.5, 1]);
  return pen.canvas;
}
