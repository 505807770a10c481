import type { Level, Loikka } from "loikka";
import type Phaser from "phaser";

interface Property {
  name: string;
  value: string | number;
}

/** The properties that Tiled has in pixels, and a rule in cells. */
const LENGTHS = ["move", "speed", "height", "stomp", "wake", "chase", "sight", "shot"];

/** A tile's class is its meaning. An object's class, name and properties are the words of a legend's rule. */
export function readLevel(loikka: Loikka, map: Phaser.Tilemaps.Tilemap): Level {
  const level = loikka.level({
    cols: map.width,
    rows: map.height,
    cell: map.tileHeight,
    tile(col, row) {
      const tile = map.getTileAt(col, row);
      return tile && (map.tilesets[0].getTileData(tile.index) as { type: string } | undefined)?.type;
    },
  });
  const inCells = (lengths: string): string => lengths.replace(/[\d.]+/g, (pixels) => String(Number(pixels) / map.tileHeight));
  for (const { type, name, x = 0, y = 0, width = 0, height = 0, properties = [] as unknown } of map.objects[0].objects) {
    const options = (properties as Property[]).map((p) => `${p.name}=${LENGTHS.includes(p.name) ? inCells(String(p.value)) : p.value}`);
    level.place([type, name, ...options].join(" "), { x, y, width, height });
  }
  return level;
}
