// Which part of the level is shown: the camera's choice, unless the user has looked elsewhere.

import { middle, type Pen } from "./pen";
import type { Box, Point } from "./protocol";
import type { Terrain } from "./terrain";

const ROWS_SHOWN = 19;
/** The most cells in view, which bounds the time to draw a frame. */
const MOST_CELLS = 60_000;

export class Viewport {
  /** Shows the whole level, as far as it fits. */
  whole = false;
  private zoom = 1;
  private centre?: Point;

  constructor(private readonly pen: Pen) {}

  /** The size of the view in the level's units. */
  size({ level, bounds }: Terrain): Point {
    const [width, height] = this.pen.size;
    const tile = level.cell.Y;
    const fitted = Math.min(width / (bounds[2] + tile), height / (bounds[3] + 2 * tile)) * tile;
    const usual = Math.max(Math.round(Math.min(height, width * 0.8) / ROWS_SHOWN), 24) * this.zoom;
    const pixels = Math.max(this.whole ? fitted : usual, Math.sqrt((width * height) / MOST_CELLS));
    return [(width / pixels) * tile, (height / pixels) * tile];
  }

  view(camera: Box, { bounds }: Terrain): Box {
    const [, , width, height] = camera;
    if (!this.centre || this.whole) return camera;
    this.centre = [this.centre[0], Math.min(this.centre[1], bounds[1] + bounds[3] - height / 2)]; // there is nothing below
    return [this.centre[0] - width / 2, this.centre[1] - height / 2, width, height];
  }

  /** Holds the view on a place or, with none, gives it back to the camera. */
  lookAt(place?: Point): void {
    this.centre = place;
  }

  /** Moves the view, and holds it there. Its middle stays over the level. */
  pan([dx, dy]: Point, { bounds: [left, top, width] }: Terrain): void {
    if (this.whole) return;
    const [x, y] = this.centre ?? middle(this.pen.view);
    this.centre = [Math.min(Math.max(x + dx, left), left + width), Math.max(y + dy, Math.min(top, y))];
  }

  magnify(factor: number): void {
    this.zoom = Math.min(Math.max(this.zoom * factor, 0.2), 4);
  }
}
