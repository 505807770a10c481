// Draws a level: the sky, the tiles and the things.

import { INK, middle, type Pen } from "./pen";
import type { Box, Frame, Part, Point, Thing } from "./protocol";
import { MEANINGS, spriteOf, tintOf } from "./sprites";
import type { Shaped, Terrain } from "./terrain";

const ROCK = "#39426b";
const GRASS = "#62d29a";
const WOOD = "#c98b4e";
const TOPS: Record<string, string | undefined> = { ice: "#d6f4ff", mud: "#8a5a33", "belt-left": "#ffc53d", "belt-right": "#ffc53d" };

/** A number from 0 to 1 that looks random, and is always the same for a place. */
function scatter(a: number, b: number): number {
  const mixed = Math.imul(a * 7919 + b * 104729 + 17, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8) / 2 ** 24;
}

export function drawSky(pen: Pen, terrain: Terrain): void {
  const [left, top, width, height] = pen.view;
  const sky = pen.ctx.createLinearGradient(0, top, 0, top + height);
  sky.addColorStop(0, "#a9d6f5");
  sky.addColorStop(1, "#fdf0dc");
  pen.ctx.fillStyle = sky;
  pen.ctx.fillRect(left - pen.pixel, top - pen.pixel, width + 2 * pen.pixel, height + 2 * pen.pixel);
  const shift = left / terrain.level.cell.Y;
  for (let i = Math.floor(shift / 120) - 1; i < shift / 120 + 8 * (width / height); i++) {
    const [x, y, r] = [left + ((i + scatter(i, 0) / 2 - shift / 120) * height) / 2.4, top + height * (0.08 + 0.25 * scatter(i, 1)), height * 0.024];
    if (scatter(i, 2) < 0.3) continue;
    pen.fill("#f3f8fd", [x - 2.6 * r, y, 5.4 * r, 1.3 * r], 0.65 * r);
    pen.oval("#f3f8fd", [x - 0.7 * r, y + 0.2 * r], r);
    pen.oval("#f3f8fd", [x + 0.7 * r, y + 0.3 * r], 0.75 * r);
  }
  for (const [color, depth, rise] of [["#b9d3ea", 0.15, 0.5], ["#a9cbdc", 0.35, 0.3]] as const) {
    const ridge: Point[] = [[left + width * 1.01, top + height * 1.01], [left - width * 0.01, top + height * 1.01]];
    for (let i = -1; i <= 65; i++) {
      const x = (i / 64) * (width / height) * 18 + shift * depth + rise * 90;
      ridge.push([left + (width * i) / 64, top + height * (1 - rise - 0.07 * Math.sin(x / 4.1) - 0.035 * Math.sin(x / 1.7))]);
    }
    pen.polygon(color, ridge);
  }
}

/** Shades what lies beside and below the level, or between the rooms of a world. */
export function drawOutside(pen: Pen, terrain: Terrain): void {
  const [x, y, w, h] = pen.view;
  const [left, top, width, height] = terrain.bounds;
  if (terrain.level.rooms) {
    const between = new Path2D();
    between.rect(x - w, y - h, 3 * w, 3 * h);
    for (const room of terrain.level.rooms) between.rect(...terrain.roomBox(room));
    pen.ctx.fillStyle = "#1d2440d9";
    pen.ctx.fill(between, "evenodd");
    return;
  }
  const shade = "#1d244066";
  pen.fill(shade, [x - w, y - h, Math.max(left - x + w, 0), 3 * h]);
  pen.fill(shade, [left + width, y - h, 2 * w, 3 * h]);
  pen.fill(shade, [left, top + height, width, 2 * h]);
}

const isBlock = (part: Shaped<Part>): boolean => part.is === "solid" && part.shape === undefined && part.until === undefined;

export function drawTiles(pen: Pen, terrain: Terrain, frame: Frame): void {
  const [x, y, w, h] = pen.view;
  const [firstCol, firstRow] = terrain.cellAt([x, y]).map((n) => Math.max(n, 0));
  const [endCol, endRow] = terrain.cellAt([x + w, y + h]);
  const [lastCol, lastRow] = [Math.min(endCol, terrain.level.cols - 1), Math.min(endRow, terrain.level.rows - 1)];
  const { X: width, Y: height } = terrain.level.cell;
  // Blocks go into one path, in runs, so that no seam shows between them.
  const rock = new Path2D();
  const details: (() => void)[] = [];
  const opened = new Set(frame.opened.map(String));
  for (let row = firstRow; row <= lastRow; row++) {
    for (let col = firstCol, run = 0; col <= lastCol + 1; col++) {
      const parts = col <= lastCol ? terrain.at(col, row) : [];
      const box = terrain.cellBox([col, row]);
      if (parts.some(isBlock)) run++;
      else if (run > 0) {
        rock.rect(box[0] - run * width, box[1], run * width, height + pen.pixel / 2);
        run = 0;
      }
      if (run > 0 && scatter(col, row) < 0.22 && height > 12 * pen.pixel) {
        const pebble: Box = [box[0] + width * (0.1 + 0.5 * scatter(row, col)), box[1] + height * (0.35 + 2 * scatter(col, row)), width * 0.3, height * 0.14];
        details.push(() => pen.fill("#465082", pebble, height * 0.07));
      }
      for (const [n, part] of parts.entries()) {
        const covered = terrain.at(col, row - 1).some((above) => above.is === part.is);
        if ((isBlock(part) && (covered || row === 0)) || (part.until && opened.has(`${col},${row},${n}`))) continue;
        details.push(() => drawPart(pen, part, box, height, frame.clock, covered));
      }
    }
  }
  pen.ctx.fillStyle = ROCK;
  pen.ctx.fill(rock);
  for (const draw of details) draw();
}

/** Draws terrain. Its outline is in shares of place; tile is the height of a cell. */
export function drawPart(pen: Pen, part: Shaped<Thing>, place: Box, tile: number, clock: number, covered = false): void {
  const at = ([x, y]: Point): Point => [place[0] + x * place[2], place[1] + y * place[3]];
  const { points, bounds, filled, isBox } = part.outline;
  const box: Box = [...at([bounds[0], bounds[1]]), bounds[2] * place[2], bounds[3] * place[3]];
  const [left, top, width, height] = box;
  const sprite = spriteOf(part.is);
  if (!filled) return pen.lines(part.is === "solid" ? ROCK : part.is === "hazard" ? "#e5484d" : WOOD, tile / 6 / pen.pixel, [points.map(at)]);
  if (part.is === "solid") return drawSolid(pen, part, points.map(at), tile, clock, covered && isBox);
  if (part.is === "hazard" && (part.until !== undefined || !isBox)) return pen.polygon(`${part.until ? tintOf(part.until) : "#e5484d"}b0`, points.map(at));
  if (sprite) return repeat(pen, box, tile, () => sprite(pen, { clock, tint: tintOf(part.until), used: false, traits: part.traits }));
  const meaning = MEANINGS.get(part.is);
  switch (meaning?.sign === "fill" ? part.is : meaning?.sign) {
    case "ledge":
      if (!isBox) return pen.polygon(WOOD, points.map(at));
      pen.fill("#9c6532", [left, top, width + pen.pixel / 2, Math.min(height, tile * 0.34)]);
      return pen.fill(WOOD, [left, top, width + pen.pixel / 2, Math.min(height, tile * 0.22)]);
    case "rungs":
      return repeat(pen, box, tile, () => {
        for (const y of [0.05, 0.38, 0.71]) pen.fill(WOOD, [0.15, y, 0.7, 0.1]);
        for (const x of [0.12, 0.76]) pen.fill("#9c6532", [x, 0, 0.12, 1.02]);
      });
    case "water":
      pen.polygon("#3aa7f088", points.map(at));
      return covered ? undefined : pen.fill("#e4f6ffcc", [left, top, width, tile * (0.1 + 0.04 * Math.sin(clock * 3 + left / tile))]);
    case "zone": {
      const way = part.tag?.endsWith("left") ? -1 : 1;
      const drift = (((clock * 2 * way + (top / tile) * 0.37) % 1) + 1) % 1;
      pen.polygon("#ffffff30", points.map(at));
      return repeat(pen, box, tile, () => pen.fill("#ffffffb0", [drift * 0.7, 0.48, 0.3, 0.05]));
    }
    default:
      if (meaning?.sign) pen.polygon(meaning.color, points.map(at));
      pen.frame(`${ROCK}70`, 1.5, box, [4, 4]);
  }
}

function drawSolid(pen: Pen, part: Thing, points: Point[], tile: number, clock: number, covered: boolean): void {
  const name = part.until ?? part.while;
  pen.polygon(name ? tintOf(name) : ROCK, points);
  if (covered) return;
  const turning = points.reduce((sum, [x, y], i) => sum + x * points[(i + 1) % points.length][1] - y * points[(i + 1) % points.length][0], 0);
  const depth = tile * 0.2;
  points.forEach(([x, y], i) => {
    const [toX, toY] = points[(i + 1) % points.length];
    const across = (toX - x) * Math.sign(turning);
    if (across <= Math.abs(toY - y) / 2) return; // no floor
    const lap = (Math.sign(toX - x) * pen.pixel) / 2;
    pen.polygon(TOPS[part.tag ?? ""] ?? GRASS, [[x - lap, y], [toX + lap, toY], [toX + lap, toY + depth], [x - lap, y + depth]]);
    if (!part.tag?.startsWith("belt")) return;
    const share = (((part.tag.endsWith("left") ? -clock : clock) * 3) % 1 + 1) % 1;
    pen.fill(ROCK, [x + (toX - x) * share * 0.8, y + (toY - y) * share, (toX - x) * 0.2, depth]);
  });
}

/** Draws a sprite over a box, once for each tile that is in view. */
function repeat(pen: Pen, [left, top, width, height]: Box, tile: number, draw: () => void): void {
  const [cols, rows] = [width, height].map((side) => Math.max(Math.round(side / tile), 1));
  const [w, h] = [width / cols, height / rows];
  const [x, y, viewWidth, viewHeight] = pen.view;
  for (let row = Math.max(Math.floor((y - top) / h), 0); row < rows && top + row * h < y + viewHeight; row++) {
    for (let col = Math.max(Math.floor((x - left) / w), 0); col < cols && left + col * w < x + viewWidth; col++) {
      pen.within([left + col * w, top + row * h, w, h], draw);
    }
  }
}

/** What will come back is drawn faintly. So, for the editor, is what is hidden. */
export function drawThings(pen: Pen, terrain: Terrain, frame: Frame, editing: boolean, groundAlpha: number): void {
  const gone = new Set(frame.gone);
  const tile = terrain.level.cell.Y;
  terrain.things.forEach((thing, i) => {
    const [x, dy] = frame.moved[i] ?? [0, 0];
    const dx = frame.shaking.includes(i) ? x + (Math.sin(frame.clock * 70 + i) * tile) / 16 : x;
    const [left, top, width, height] = thing.outline.bounds;
    if (thing.is !== "enemy") drawTrack(pen, thing);
    if (!pen.sees([left + dx - tile, top + dy - tile, width + 2 * tile, height + 2 * tile])) return;
    const returns = thing.is === "switch" || thing.blink || thing.while || thing.traits?.back || editing;
    if (gone.has(i) && !returns) return;
    const meaning = MEANINGS.get(thing.is);
    const alpha = meaning?.counted || frame.moved[i] ? 1 : groundAlpha;
    pen.ctx.globalAlpha = gone.has(i) && thing.is !== "switch" ? 0.25 : alpha;
    const used = gone.has(i) || frame.open.includes(thing.name ?? "");
    if (meaning?.counted && meaning.sign !== "brick") drawCounted(pen, thing, [left + dx, top + dy, width, height], tile, frame.clock + i, used);
    else drawPart(pen, thing, [dx, dy, 1, 1], tile, frame.clock);
    pen.ctx.globalAlpha = 1;
  });
  for (const shot of frame.shots) {
    pen.oval("#ff6b4a80", middle(shot), shot[2] * 1.1);
    pen.oval(INK, middle(shot), shot[2] * 0.7);
  }
}

function drawCounted(pen: Pen, thing: Thing, box: Box, tile: number, clock: number, used: boolean): void {
  const [left, top, width, height] = box;
  const side = thing.is === "enemy" ? 0 : Math.min(Math.max(Math.min(width, height), tile / 2), tile * 1.5);
  if (thing.is === "goal" && Math.max(width, height) > 1.5 * tile) pen.fill("#ffd84d55", box);
  const floats = !MEANINGS.get(thing.is)?.stands;
  const place: Box = side === 0 ? box : [left + (width - side) / 2, top + (height - side) / (floats ? 2 : 1), side, side];
  pen.within(place, () => spriteOf(thing.is)?.(pen, { clock, tint: tintOf(thing.traits?.to ?? thing.name), used, traits: thing.traits }));
}

function drawTrack(pen: Pen, thing: Shaped<Thing>): void {
  if (!thing.path?.Stops) return;
  const [x, top] = [middle(thing.outline.bounds)[0], thing.outline.bounds[1]];
  const track: Point[] = [[x, top], ...thing.path.Stops.map(({ X, Y }): Point => [x + X, top + Y])];
  pen.lines(thing.after ? tintOf(thing.after) : `${ROCK}80`, 2, [track], [1, 7]);
}
