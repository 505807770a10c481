// The level's own art: fetched when it is wanted, drawn, and asked what lies at a point.

import { INK, type Pen } from "./pen";
import type { Art, ArtLayer, ArtObject, ArtTile, Box, Point } from "./protocol";
import type { Workspace } from "./workspace";

/** For the tiles of each layer that have no picture. */
const STAND_INS = ["#8d99c9", "#c9a27a", "#7fb7a4", "#c58fb5", "#b9b46a"];
const PICKED = "#ff2d95";

/** Something under the pointer, with the left sides of the lines of legend that would pick it. */
export interface Hit {
  what: string;
  marks: string[];
}

function boxOf({ outline, anchor }: ArtObject, least: number): Box {
  const points = outline.length > 0 ? outline : [anchor];
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - top];
  const [wider, higher] = [Math.max(least - width, 0), Math.max(least - height, 0)];
  return [left - wider / 2, top - higher / 2, width + wider, height + higher];
}

const holds = ([left, top, width, height]: number[], [x, y]: Point): boolean => x >= left && x < left + width && y >= top && y < top + height;

export class LevelArt {
  onLoad: () => void = () => undefined;
  private art?: Art;
  private images: HTMLImageElement[] = [];
  private asked = "";

  constructor(private readonly work: Workspace) {}

  /** The layers of the current level, from the back. There are none until they have come. */
  get layers(): ArtLayer[] {
    const { current, setup } = this.work;
    const query = `level=${encodeURIComponent(current.name)}&revision=${setup.revision}`;
    if (query !== this.asked) {
      if (!this.asked.startsWith(query.slice(0, query.lastIndexOf("=")))) this.art = undefined;
      this.asked = query;
      if (current.teachable) this.load(query).catch(() => undefined); // the page says so if the server has stopped
    }
    return this.art?.layers ?? [];
  }

  private async load(query: string): Promise<void> {
    const art = (await (await fetch(`art.json?${query}`)).json()) as Art;
    const images = Array.from({ length: art.images }, (_, n) => Object.assign(new Image(), { src: `image?${query}&n=${n}` }));
    await Promise.allSettled(images.map((image) => image.decode()));
    if (query !== this.asked) return;
    [this.art, this.images] = [art, images];
    this.onLoad();
  }

  /** With all, it draws the hidden layers too, and stands a colour in for each missing picture. */
  draw(pen: Pen, all: boolean): void {
    const { ctx, view } = pen;
    ctx.imageSmoothingEnabled = false;
    this.layers.forEach((layer, i) => {
      if (layer.hidden && !all) return;
      const shift: Point = all ? [0, 0] : [(view[0] + view[2] / 2) * (1 - layer.parallax[0]), (view[1] + view[3] / 2) * (1 - layer.parallax[1])];
      const standIn = all ? STAND_INS[i % STAND_INS.length] : undefined;
      ctx.globalAlpha = layer.hidden ? 0.25 : layer.opacity;
      for (const tile of layer.tiles) this.drawTile(pen, tile, shift, standIn);
      for (const { tile, anchor: [x, y], degrees } of layer.objects) {
        if (!tile) continue;
        ctx.save();
        ctx.translate(x, y);
        ctx.rotate((degrees * Math.PI) / 180);
        ctx.translate(-x, -y);
        this.drawTile(pen, tile, shift);
        ctx.restore();
      }
    });
    ctx.globalAlpha = 1;
  }

  private drawTile(pen: Pen, [x, y, w, h, index, flips]: ArtTile, [dx, dy]: Point, standIn?: string): void {
    if (w > 0 && !pen.sees([x + dx, y + dy, w, h])) return;
    const sprite = this.art?.sprites[index];
    const image = sprite && sprite.image >= 0 ? this.images[sprite.image] : undefined;
    if (!sprite || !image?.naturalWidth) return standIn && sprite?.marks.length ? pen.fill(standIn, [x + w / 16, y + h / 16, w * 0.875, h * 0.875]) : undefined;
    const from: Box = sprite.from[2] > 0 ? sprite.from : [0, 0, image.naturalWidth, image.naturalHeight];
    const seam = pen.pixel / 2;
    pen.within([x + dx, y + dy, (w || from[2]) + seam, (h || from[3]) + seam], () => {
      if (flips & 2) pen.ctx.transform(-1, 0, 0, 1, 1, 0);
      if (flips & 4) pen.ctx.transform(1, 0, 0, -1, 0, 1);
      if (flips & 1) pen.ctx.transform(0, 1, 1, 0, 0, 0);
      pen.ctx.drawImage(image, ...from, 0, 0, 1, 1);
    });
  }

  /** Outlines every object, and lights up all that a mark picks. */
  drawMarks(pen: Pen, mark?: string): void {
    for (const layer of this.layers) {
      const picks = (marks?: string[]): boolean => mark !== undefined && (layer.mark === mark || (marks?.includes(mark) ?? false));
      for (const [x, y, w, h, index] of mark ? layer.tiles : []) {
        if (picks(this.art?.sprites[index].marks) && pen.sees([x, y, w, h])) pen.fill(`${PICKED}70`, [x, y, w, h]);
      }
      for (const object of layer.objects) {
        const box = boxOf(object, 10 * pen.pixel);
        if (!pen.sees(box)) continue;
        const color = picks(object.marks) ? PICKED : INK;
        if (object.outline.length === 0) pen.oval(color, object.anchor, 5 * pen.pixel);
        pen.lines("#ffffffb0", 4, [object.outline]);
        pen.lines(color, 2, [object.outline]);
        if (object.label) pen.text("#fff", 10, [box[0] + box[2] / 2, box[1] - 9 * pen.pixel], object.label.slice(0, 24), `${color}c0`);
      }
    }
  }

  /** What lies at a point: objects first, and all from the front. A point or a line is as wide as reach. */
  at(point: Point, reach: number): Hit[] {
    const layers = [...this.layers].reverse();
    const objects = layers.flatMap(({ objects, name, mark }) =>
      objects.filter((object) => holds(boxOf(object, reach), point)).map(({ marks }) => ({ what: `An object in ${name}`, marks: [...marks, mark] })),
    );
    const tiles = layers.flatMap(({ tiles, name, mark }) =>
      tiles.filter((tile) => holds(tile, point)).map((tile) => ({ what: `A tile in ${name}`, marks: [mark, ...(this.art?.sprites[tile[4]].marks ?? [])] })),
    );
    return [...objects, ...tiles.filter(({ marks }) => marks.length > 1)];
  }
}
