// The live figures of the feel, and its two plots. A ghost's stand beside them.

import { brief, make, messageOf, panel, svg } from "./dom";
import type { Figures, Params, Point } from "./protocol";
import type { RemoteSim } from "./remote";
import type { Workspace } from "./workspace";

const [WIDTH, HEIGHT] = [130, 44];

function plot(caption: string, lines: Point[][]): HTMLElement {
  const [right, top] = [0, 1].map((axis) => lines.flat().reduce((most, point) => Math.max(most, point[axis]), 1e-9));
  const drawn = lines.map((line, i) => {
    const points = line.map(([x, y]) => `${2 + (x / right) * (WIDTH - 4)},${HEIGHT - 2 - (y / top) * (HEIGHT - 4)}`).join(" ");
    return svg("polyline", { points, class: i > 0 ? "ghost" : "" });
  });
  const picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": caption }, ...drawn.reverse());
  return make("figure", {}, picture, make("figcaption", {}, caption));
}

function draw(all: Figures[]): void {
  const [own, ghost] = [all[0], all.at(1)];
  const cells = own.figures.map(({ name, value, unit }, i) =>
    make("div", {}, make("dt", {}, name), make("dd", {}, brief(value), make("small", {}, ` ${unit}`),
      ghost ? make("i", { title: "The ghost's" }, brief(ghost.figures[i].value)) : "")));
  panel("figures").replaceChildren(
    make("dl", {}, ...cells),
    plot("Running jump", all.flatMap((figures) => figures.arcs)),
    plot("Starting and stopping", all.map((figures) => figures.speeds)),
  );
}

export function showFigures(work: Workspace, remote: RemoteSim): void {
  let busy = false;
  const measure = async (): Promise<void> => {
    if (busy) return;
    busy = true;
    const { params, ghost } = work;
    try {
      const feels: Params[] = ghost ? [params, ghost] : [params];
      draw(await Promise.all(feels.map((feel) => remote.call("measure", { params: feel }))));
    } catch (error) {
      panel("figures").textContent = messageOf(error);
    }
    busy = false;
    if (params !== work.params || ghost !== work.ghost) await measure();
  };
  work.on(["params", "feel", "ghost"], () => void measure());
  void measure();
}
