// The canvas: what is drawn on each frame, and what the pointer and the keys do there.

import { LevelArt } from "./art";
import { CHASER, drawActor, GHOST, Hero, SEEKER } from "./character";
import { bit, BUTTONS, Controls } from "./controls";
import { brief, button, byId, guarded, input, panel, show } from "./dom";
import { Editor } from "./editor";
import { LevelList } from "./levels";
import type { Npcs } from "./npcs";
import * as overlay from "./overlays";
import { INK, middle, Pen } from "./pen";
import type { Player } from "./player";
import type { Cell, Frame } from "./protocol";
import { Remedies } from "./remedies";
import type { RemoteSim } from "./remote";
import { drawOutside, drawSky, drawThings, drawTiles } from "./scenery";
import type { Solver } from "./solver";
import { TeachPanel } from "./teach";
import { Touches } from "./touch";
import { Viewport } from "./viewport";
import type { Workspace } from "./workspace";

const ARROWS: Record<string, Cell | undefined> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const editing = (): boolean => !panel("edit").hidden;
const teaching = (): boolean => !panel("teach").hidden;
const targeting = (): boolean => !panel("npcs").hidden;

export class Stage {
  private readonly pen = new Pen(byId("stage", HTMLCanvasElement));
  private readonly viewport = new Viewport(this.pen);
  private readonly hero = new Hero();
  private readonly touches = new Touches();
  private readonly art: LevelArt;
  private readonly teacher: TeachPanel;
  private readonly editor: Editor;
  private readonly list: LevelList;
  private readonly remedies: Remedies;
  private readonly controls: Controls;
  /** The cell under the pointer or, in the editor, the one that the arrow keys move. */
  private cursor?: Cell;

  constructor(
    private readonly work: Workspace,
    private readonly player: Player,
    private readonly solver: Solver,
    private readonly npcs: Npcs,
    mender: RemoteSim,
  ) {
    this.art = new LevelArt(work);
    this.teacher = new TeachPanel(work, this.art);
    input("show-art").checked = work.setup.showArt;
    this.editor = new Editor(work);
    this.list = new LevelList(work, solver, player, (place) => {
      if (editing()) button("tab-tune").click();
      this.viewport.lookAt(place);
    });
    this.remedies = new Remedies(work, solver, mender, (cell) => {
      const box = player.terrain.cellBox(cell);
      if (!this.pen.sees(box)) this.viewport.lookAt(middle(box));
    });
    this.controls = new Controls(this.pen.canvas, {
      KeyR: guarded(() => player.restart()),
      KeyP: () => player.pause(!player.paused),
      KeyM: () => button("whole").click(),
      KeyT: () => player.frame && this.send(player.terrain.cellAt(middle(player.frame.hero.box))),
      Comma: () => player.back(),
      Period: () => player.step(),
      Minus: () => this.viewport.magnify(0.8),
      Equal: () => this.viewport.magnify(1.25),
    });
    button("whole").onclick = () => (button("whole").ariaPressed = String((this.viewport.whole = !this.viewport.whole)));
    input("show-reach").onchange = () => solver.wantReach(input("show-reach").checked);
    work.on(["current"], () => this.viewport.lookAt());
    this.listen();
  }

  /** The NPCs keep the player's time, which stands still once the level is finished. */
  private send(cell: Cell): void {
    if (this.player.frame?.outcome === "finished" || this.player.frame?.ended) this.player.restart();
    this.npcs.send(cell);
  }

  private listen(): void {
    const { pen, editor, viewport, player } = this;
    const cellOf = (event: MouseEvent): Cell => (this.cursor = player.terrain.cellAt(pen.locate(event)));
    pen.canvas.onpointerdown = (event) => {
      if (event.button === 1) return;
      pen.canvas.setPointerCapture(event.pointerId);
      if (event.pointerType === "touch" && !event.isPrimary) editor.cancel();
      else if (editing()) editor.begin(cellOf(event), event.button === 2);
      else if (teaching()) this.teacher.offer(this.art.at(pen.locate(event), 12 * pen.pixel), cellOf(event));
      else if (targeting() && player.terrain.has(cellOf(event))) this.send(cellOf(event));
      else this.remedies.click(cellOf(event));
    };
    pen.canvas.onpointermove = (event) => {
      // A finger looks around, unless it paints; a second one stops that.
      if (event.buttons & 4 || (event.pointerType === "touch" && event.isPrimary && !editor.drawing)) viewport.pan([-event.movementX * pen.pixel, -event.movementY * pen.pixel], player.terrain);
      editor.extend(cellOf(event));
    };
    pen.canvas.onpointerup = pen.canvas.onpointercancel = guarded(() => editor.finish());
    pen.canvas.onpointerleave = () => (this.cursor = undefined);
    pen.canvas.oncontextmenu = (event) => editing() && event.preventDefault();
    pen.canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const [dx, dy] = event.shiftKey ? [event.deltaY, event.deltaX] : [event.deltaX, event.deltaY];
      if (event.ctrlKey) viewport.magnify(Math.exp(-event.deltaY / 300));
      else viewport.pan([dx * pen.pixel, dy * pen.pixel], player.terrain);
    }, { passive: false });
    pen.canvas.onkeydown = guarded((event: KeyboardEvent) => editing() && this.editByKey(event));
    pen.canvas.onkeyup = guarded((event: KeyboardEvent) => ["Space", "Enter", "Delete"].includes(event.code) && editor.finish());
  }

  private editByKey({ code }: KeyboardEvent): void {
    const { terrain } = this.player;
    const [col, row] = (this.cursor ??= terrain.cellAt(middle(this.pen.view)));
    const [dx, dy] = ARROWS[code] ?? [0, 0];
    if (terrain.has([col + dx, row + dy]) || !terrain.has(this.cursor)) this.cursor = [col + dx, row + dy];
    if (["Space", "Enter", "Delete"].includes(code) && !this.editor.drawing) this.editor.begin(this.cursor, code === "Delete");
    this.editor.extend(this.cursor);
    const [x, y, width, height] = terrain.cellBox([col + 3 * dx, row + 3 * dy]);
    if (!this.pen.sees([x, y, width, height])) this.viewport.pan([dx * width, dy * height], terrain);
  }

  /** Plays and draws one frame. */
  run(seconds: number): void {
    const { player, viewport } = this;
    // In a level that is unclear, the player would only fall.
    const still = editing() || (teaching() && this.work.current.question !== undefined);
    const frame = player.advance(seconds, viewport.size(player.terrain), () => this.takeButtons(), still);
    if (editing()) this.controls.take();
    else this.npcs.update(frame, targeting());
    this.touches.show(frame.uses);
    this.hero.react(frame, player.paused ? 0 : Math.min(seconds, 0.1));
    this.draw(frame);
    this.report(frame);
    // An edit restarts the level, which must not move the view.
    if (editing()) viewport.pan([0, 0], player.terrain);
  }

  private takeButtons(): number {
    const buttons = this.controls.take() | this.touches.take();
    if (buttons !== 0) {
      this.viewport.lookAt();
      this.list.shown = undefined;
    }
    return buttons;
  }

  private draw(frame: Frame): void {
    const { pen, npcs, work } = this;
    const { terrain } = this.player;
    const npcView = editing() ? undefined : npcs.view;
    pen.begin(this.viewport.view(frame.view, terrain));
    drawSky(pen, terrain);
    if (input("show-reach").checked) overlay.drawReach(pen, this.solver.verdict(work.current)?.reach ?? []);
    const showsArt = (teaching() || input("show-art").checked) && this.art.layers.length > 0;
    if (showsArt) this.art.draw(pen, teaching());
    const groundAlpha = showsArt ? 0.45 : 1;
    pen.ctx.globalAlpha = groundAlpha;
    drawTiles(pen, terrain, frame);
    pen.ctx.globalAlpha = 1;
    drawOutside(pen, terrain);
    if (input("show-ruler").checked || work.current.course) overlay.drawRuler(pen, terrain);
    if (npcView?.search && targeting()) overlay.drawSearch(pen, terrain, npcView.search);
    if (npcView && npcs.graph && input("show-graph").checked) overlay.drawGraph(pen, npcs.graph);
    drawThings(pen, terrain, frame, editing(), groundAlpha);
    if (this.list.shown) overlay.drawVerdict(pen, this.list.shown, terrain.level.cell.Y);
    else overlay.drawArcs(pen, frame);
    if (npcView) overlay.drawConduct(pen, npcView, terrain.level.cell.Y);
    if (!teaching() && !targeting()) this.remedies.draw(pen, terrain, editing() ? undefined : this.cursor);
    pen.canvas.classList.toggle("on-ghost", !editing() && !teaching() && !targeting() && this.cursor !== undefined && this.remedies.at(this.cursor) !== undefined);
    if (npcView) overlay.drawTarget(pen, npcView, frame.clock);
    for (const chaser of npcView?.crowd ?? []) drawActor(pen, chaser, CHASER);
    if (frame.ghost) drawActor(pen, frame.ghost, GHOST);
    this.hero.draw(pen, frame);
    if (npcView && (targeting() || npcView.status !== "" || npcView.shunned)) drawActor(pen, npcView.seeker, SEEKER);
    if (input("show-contacts").checked) overlay.drawContacts(pen, frame);
    if (editing()) this.editor.draw(pen, terrain);
    if (teaching()) this.art.drawMarks(pen, this.teacher.pointed);
    if (this.cursor && (editing() || targeting() || teaching())) pen.frame(INK, 2, terrain.cellBox(this.cursor));
  }

  private banner({ outcome, ended, clock }: Frame): string {
    const touched = document.body.classList.contains("touched");
    if (outcome === "finished") return `Finished in ${clock.toFixed(2)} s.${touched ? "" : " R plays it again."}`;
    return ended ? "The replay has ended. Press a button to go on from here." : "";
  }

  private report(frame: Frame): void {
    const { hero, feet, held, outcome, bonuses, open, clock, room } = frame;
    const { terrain } = this.player;
    const { paused, wound } = this.player;
    const total = terrain.things.filter((thing) => thing.is === "bonus").length;
    const score = [terrain.level.rooms?.[room]?.name, `${clock.toFixed(1)} s`, total > 0 ? `${bonuses} of ${total} bonuses` : "", open.length > 0 ? `has ${[...new Set(open)].join(", ")}` : ""];
    show(panel("score"), editing() ? `cell ${this.cursor ? terrain.nameOf(this.cursor) : "–"}` : score.filter(Boolean).join(" · "));
    show(panel("banner"), editing() ? "" : this.banner(frame));
    show(panel("paused"), !paused || editing() ? "" : wound ? "Paused: press a button to take over" : "Paused");
    const pair = (numbers: number[]): string => numbers.map((n) => brief(n, 5)).join(", ");
    show(panel("state-feet"), pair(feet));
    show(panel("state-velocity"), pair(hero.velocity));
    show(panel("state-pose"), outcome === "playing" ? hero.pose : outcome);
    show(panel("state-held"), BUTTONS.filter((name) => held & bit(name)).join(" ") || "–");
  }
}
