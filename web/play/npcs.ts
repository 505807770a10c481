// The NPC panel. The NPCs live in a worker, which is told the player's state on each frame.

import { showError, input, messageOf, panel, select, show } from "./dom";
import type { Cell, Frame, Graph, Level, Params, NpcView } from "./protocol";
import { type RemoteSim, STOPPED } from "./remote";
import type { Workspace } from "./workspace";

const STATUS: Record<string, string | undefined> = {
  planning: "Searching…",
  following: "Following the route.",
  venturing: "Following a route that something on the way may cut off.",
  arrived: "Target reached. Waiting for the next.",
  "no route": "There is no route to the target.",
  blocked: "Waiting for a safe move.",
};

export class Npcs {
  view?: NpcView;
  graph?: Graph;
  private loaded?: { entry: object; level: Level; params: Params };
  private graphFor?: string;
  private order?: Cell;
  private sent = false;
  private busy = false;

  constructor(
    private readonly work: Workspace,
    private readonly remote: RemoteSim,
  ) {
    work.on(["current"], () => {
      this.view = this.graph = this.order = undefined;
      this.sent = false;
      // The old level's graph may be far from built.
      remote.stop();
      this.loaded = undefined;
    });
    const reveal = (): void => {
      panel("cell-options").hidden = select("npc-mode").value !== "cells";
      show(panel("crowd-size"), input("crowd").value);
      const role = select("crowd-role").value;
      panel("crowd-distance-line").hidden = role === "chase" || role === "patrol";
      panel("patrol-help").hidden = role !== "patrol";
      show(panel("crowd-cells"), input("crowd-distance").value);
    };
    select("npc-mode").onchange = select("crowd-role").onchange = input("crowd").oninput = input("crowd-distance").oninput = reveal;
    reveal();
  }

  send(cell: Cell): void {
    this.order = cell;
    this.sent = true;
    show(panel("npc-status"), "Searching…");
  }

  /** wanted says that the seeker should be shown even before it has a target. */
  update(frame: Frame, wanted: boolean): void {
    if (!wanted && !this.sent && input("crowd").valueAsNumber === 0 && !input("show-graph").checked) {
      this.view = undefined;
    } else if (!this.busy) {
      this.busy = true;
      this.exchange(frame).then(
        () => (this.busy = false),
        (error: unknown) => {
          const failed = messageOf(error) !== STOPPED;
          if (failed) showError(error);
          this.loaded = undefined;
          setTimeout(() => (this.busy = false), failed ? 5000 : 0);
        },
      );
    }
  }

  private async exchange(frame: Frame): Promise<void> {
    const { current: entry, params } = this.work;
    const { level } = entry;
    if (this.loaded?.level !== level || this.loaded.params !== params) {
      await this.remote.call("loadNPCs", { level, params, keep: this.loaded?.entry === entry });
      this.loaded = { entry, level, params };
      this.graphFor = undefined;
    }
    const cell = this.order;
    this.order = undefined;
    const method = select("npc-method").value;
    if (cell) await this.remote.call("target", { cell, onCells: select("npc-mode").value === "cells", jump: Number(select("npc-jump").value), dijkstra: method === "dijkstra" });
    const conduct = { role: select("crowd-role").value, distance: input("crowd-distance").valueAsNumber, shuns: select("crowd-shuns").value };
    const view = await this.remote.call("advance", { state: frame.state, crowd: input("crowd").valueAsNumber, ...conduct, pace: Number(select("npc-pace").value) });
    if (entry !== this.work.current) return;
    this.view = view;
    if (!this.order) show(panel("npc-status"), describe(view));
    // The graph changes as doors open.
    if (input("show-graph").checked && this.graphFor !== frame.open.join()) {
      const graph = await this.remote.call("graph", {});
      this.graphFor = frame.open.join();
      if (entry === this.work.current) this.graph = graph;
    }
  }
}

function describe({ status, search, exploring }: NpcView): string {
  if (exploring) return "There is no route yet. Looking for a harder way…";
  const counts = search ? ` ${search.count} nodes expanded${search.steps > 0 ? `, ${search.steps} steps` : ""}.` : "";
  return (STATUS[status] ?? "Click the level to place a target.") + counts;
}
