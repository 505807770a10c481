// A level, decoded for drawing.

import type { Box, Cell, Level, Part, Point, Room, Thing } from "./protocol";

export interface Outline {
  points: Point[];
  filled: boolean;
  bounds: Box;
  isBox: boolean;
}

export type Shaped<T extends Part> = T & { outline: Outline };

export function outlineOf(shape = "polygon(0,0;1,0;1,1;0,1)"): Outline {
  const points = shape.slice(shape.indexOf("(") + 1, -1).split(";").map((pair) => pair.split(",").map(Number) as Point);
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top, right, bottom] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  const filled = shape.startsWith("polygon");
  const isBox = filled && points.length === 4 && points.every(([x, y]) => (x === left || x === right) && (y === top || y === bottom));
  return { points, filled, isBox, bounds: [left, top, right - left, bottom - top] };
}

/** A room, and where its cells begin among those of the level. A level that is no world is one, with no name. */
type Area = Room & { first: number };

const holds = ({ col, row, cols, rows }: Room, [x, y]: Cell): boolean => x >= col && x < col + cols && y >= row && y < row + rows;

export class Terrain {
  readonly things: Shaped<Thing>[];
  readonly bounds: Box;
  private readonly sorts: Shaped<Part>[][];
  private readonly cells: Uint16Array;
  private readonly areas: Area[];
  private recent: Area;

  constructor(readonly level: Level) {
    const shaped = <T extends Part>(part: T): Shaped<T> => ({ ...part, outline: outlineOf(part.shape) });
    this.things = (level.things ?? []).map(shaped);
    this.sorts = level.sorts.map((parts) => (parts ?? []).map(shaped));
    let count = 0;
    this.areas = (level.rooms ?? [{ name: "", col: 0, row: 0, cols: level.cols, rows: level.rows }]).map((room) => {
      count += room.cols * room.rows;
      return { ...room, first: count - room.cols * room.rows };
    });
    this.recent = this.areas[0];
    this.cells = new Uint16Array(count);
    for (let i = 0, at = 0; i < level.runs.length; at += level.runs[i], i += 2) this.cells.fill(level.runs[i + 1], at, at + level.runs[i]);
    this.bounds = [level.origin.X, level.origin.Y, level.cols * level.cell.X, level.rows * level.cell.Y];
  }

  private areaOf(cell: Cell): Area | undefined {
    const area = holds(this.recent, cell) ? this.recent : this.areas.find((other) => holds(other, cell));
    this.recent = area ?? this.recent;
    return area;
  }

  has(cell: Cell): boolean {
    return this.areaOf(cell) !== undefined;
  }

  /** A cell as the command takes it. */
  nameOf(cell: Cell): string {
    const area = this.areaOf(cell);
    return area?.name ? `${area.name}:${cell[0] - area.col},${cell[1] - area.row}` : cell.join(",");
  }

  roomBox({ col, row, cols, rows }: Room): Box {
    const [x, y, width, height] = this.cellBox([col, row]);
    return [x, y, cols * width, rows * height];
  }

  /** The tiles of a cell. Their outlines are in shares of it. */
  at(col: number, row: number): Shaped<Part>[] {
    const area = this.areaOf([col, row]);
    return area ? this.sorts[this.cells[area.first + (row - area.row) * area.cols + col - area.col]] : [];
  }

  cellAt([x, y]: Point): Cell {
    const { origin, cell } = this.level;
    return [Math.floor((x - origin.X) / cell.X), Math.floor((y - origin.Y) / cell.Y)];
  }

  cellBox([col, row]: Cell): Box {
    const { origin, cell } = this.level;
    return [origin.X + col * cell.X, origin.Y + row * cell.Y, cell.X, cell.Y];
  }
}
