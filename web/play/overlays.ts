// What is drawn over a level to explain it.

import { CHASER } from "./character";
import { feet, INK, middle, type Pen } from "./pen";
import type { Box, Frame, Graph, Point, NpcView, Search, SearchNode, Verdict } from "./protocol";
import type { Terrain } from "./terrain";

export function drawArcs(pen: Pen, { arcs }: Frame): void {
  arcs.forEach((arc, i) => {
    pen.lines(i === 0 ? `${INK}b0` : `${INK}60`, 2.5, [arc], [0.1, 7]);
    if (i === 0) pen.oval(`${INK}90`, arc[arc.length - 1], 5 * pen.pixel, 2.5 * pen.pixel);
  });
}

export function drawContacts(pen: Pen, { hero, contacts, rate }: Frame): void {
  const [x, y] = middle(hero.box);
  const [, , width, height] = hero.box;
  pen.frame(INK, 1.5, hero.box);
  pen.lines("#3e7bfa", 2.5, [[[x, y], [x + (hero.velocity[0] * 8) / rate, y + (hero.velocity[1] * 8) / rate]]]);
  for (const { side, normal } of contacts) {
    const at: Point = [x + (side[0] * width) / 2, y + (side[1] * height) / 2];
    const along: Point = [(side[1] * width) / 2, (side[0] * height) / 2];
    pen.lines("#ffd84d", 4, [[[at[0] - along[0], at[1] - along[1]], [at[0] + along[0], at[1] + along[1]]]]);
    pen.lines("#ffd84d", 2.5, [[at, [at[0] + normal[0] * height * 1.4, at[1] + normal[1] * height * 1.4]]]);
  }
}

/** Marks distance and height from the start, in tiles. */
export function drawRuler(pen: Pen, { level }: Terrain): void {
  const { X: x0, Y: y0 } = level.start ?? level.origin;
  const tile = level.cell.Y;
  const [left, top, width, height] = pen.view;
  const every = tile / pen.pixel < 12 ? 10 : tile / pen.pixel < 22 ? 2 : 1;
  const zero = level.origin.X + Math.floor((x0 - level.origin.X) / level.cell.X) * level.cell.X;
  for (let n = Math.ceil((left - zero) / tile / every) * every; zero + n * tile < left + width; n += every) {
    const x = zero + n * tile;
    pen.lines(n % 5 === 0 ? `${INK}40` : `${INK}14`, 1, [[[x, top], [x, y0]]]);
    if (n % 5 === 0) pen.text("#fff", 11, [x, y0 + tile * 0.2 + 11 * pen.pixel], String(n), `${INK}b0`);
  }
  for (let n = every; y0 - n * tile > top; n += every) {
    const y = y0 - n * tile;
    if (y > top + height) continue;
    pen.lines(n % 5 === 0 ? `${INK}40` : `${INK}14`, 1, [[[left, y], [left + width, y]]]);
    pen.text(`${INK}b0`, 11, [left + width - 12 * pen.pixel, y], String(n));
  }
}

export function drawReach(pen: Pen, boxes: Box[]): void {
  pen.ctx.fillStyle = "#16a34a45";
  pen.ctx.beginPath();
  for (const box of boxes) if (pen.sees(box)) pen.ctx.rect(...box);
  pen.ctx.fill();
}

export function drawVerdict(pen: Pen, { path, blocked, verdict }: Verdict, tile: number): void {
  // No line is drawn across a teleporter's jump.
  const stretches: Point[][] = [];
  path.forEach(([x, y], i) => {
    if (i === 0 || Math.hypot(x - path[i - 1][0], y - path[i - 1][1]) > 4 * tile) stretches.push([]);
    stretches[stretches.length - 1].push([x, y]);
  });
  pen.lines("#2563ebb0", 2.5, stretches);
  if (blocked.length === 0) return;
  const color = verdict === "impossible" ? "#dc2626" : "#d97706";
  pen.lines(color, 3, [blocked], [8, 7]);
  for (const point of blocked) pen.oval(color, point, 6 * pen.pixel);
  const [x, y] = blocked[blocked.length - 1];
  pen.text("#fff", 12, [x, y - tile / 2 - 14 * pen.pixel], verdict === "impossible" ? "out of reach" : "the search got this far", color);
}

const LINK_COLORS: Record<string, string | undefined> = { walk: "#0f766e", climb: "#0f766e", swim: "#0f766e", drop: "#d9770670", jump: "#2563eb48" };

export function drawGraph(pen: Pen, { nodes, links }: Graph): void {
  const seen = ([x, y]: Point): boolean => pen.sees([x, y, 0, 0]);
  const byColor = new Map<string, Point[][]>();
  for (const { kind, trail } of links) {
    if (trail.length === 0 || !(seen(trail[0]) || seen(trail[trail.length - 1]))) continue;
    const color = LINK_COLORS[kind] ?? "#c026d370";
    if (!byColor.get(color)?.push(trail)) byColor.set(color, [trail]);
  }
  for (const [color, trails] of byColor) pen.lines(color, 1, trails);
  for (const node of nodes.filter(seen)) pen.oval(INK, node, 2.5 * pen.pixel);
}

/** Each cell of a search shows its total, with the cost at its top left and the estimate at its top right. */
export function drawSearch(pen: Pen, terrain: Terrain, { expanded, open }: Search): void {
  const first = new Map<string, [SearchNode, string]>();
  for (const [nodes, color] of [[expanded, "#ffffffa8"], [open, "#8ff0b4c0"]] as const) {
    for (const node of nodes) if (!first.has(`${node[0]},${node[1]}`)) first.set(`${node[0]},${node[1]}`, [node, color]);
  }
  for (const [[col, row, cost, estimate], color] of first.values()) {
    const box = terrain.cellBox([col, row]);
    if (!pen.sees(box)) continue;
    const [x, y, w, h] = box;
    const size = h / pen.pixel;
    pen.fill(color, [x + pen.pixel, y + pen.pixel, w - 2 * pen.pixel, h - 2 * pen.pixel]);
    if (size >= 16) pen.text(INK, Math.max(size * 0.36, 9), [x + w / 2, y + h * 0.66], String(cost + estimate));
    if (size < 24) continue;
    pen.text("#2554c7", size * 0.27, [x + w * 0.26, y + h * 0.24], String(cost));
    pen.text("#b4451f", size * 0.27, [x + w * 0.74, y + h * 0.24], String(estimate));
  }
}

/** The flags of a patrol, and the ground that the crowd shuns. */
export function drawConduct(pen: Pen, { stops, shunned }: NpcView, cell: number): void {
  if (shunned) pen.fill("#3e7bfa28", shunned, cell / 4);
  stops.forEach(([x, y], i) => {
    pen.lines(CHASER.dark, 2, [[[x, y], [x, y - cell * 1.6]]]);
    pen.text("#fff", 12, [x, y - cell * 1.6], String(i + 1), CHASER.dark);
  });
}

export function drawTarget(pen: Pen, { route, target, status }: NpcView, clock: number): void {
  pen.lines("#3e7bfac0", 3, route, [2, 7]);
  if (!target) return;
  const radius = Math.min(target[2], target[3]) * (0.42 + 0.04 * Math.sin(clock * 6));
  const color = status === "no route" ? "#dc2626" : "#3e7bfa";
  [color, "#fff", color].forEach((ring, i) => pen.oval(ring, middle(target), radius * (1 - i / 3)));
  if (status === "no route") pen.text("#fff", 12, [feet(target)[0], target[1] - 14 * pen.pixel], "no route", color);
}
