// The art of things, each drawn into the unit square.

import { INK, type Pen } from "./pen";
import type { MeaningInfo, Traits } from "./protocol";

/** The table of meanings, by name. The simulation gives it at the start. */
export const MEANINGS = new Map<string, MeaningInfo>();

export interface Look {
  /** The level's seconds. */
  clock: number;
  /** The colour of its key or switch. */
  tint: string;
  /** It has been taken or hit. */
  used: boolean;
  traits?: Traits;
}

const NAMED = { red: "#e5484d", blue: "#3e7bfa", "yellow|gold|amber|orange": "#f59e0b", green: "#12a594", "purple|violet": "#a855f7", pink: "#ec4899" };
const TINTS = Object.values(NAMED);

/** The colour that ties a key or a switch to what it works. Neighbouring letters differ. */
export function tintOf(name = ""): string {
  const named = Object.entries(NAMED).find(([words]) => new RegExp(`\\b(${words})`, "i").test(name));
  if (named) return named[1];
  const sum = [...name].reduce((total, char) => total + char.charCodeAt(0), TINTS.length - ("a".charCodeAt(0) % TINTS.length));
  return name === "" ? "#8a6a4a" : TINTS[sum % TINTS.length];
}

function flag(pen: Pen, color: string, clock: number, top: number): void {
  const wave = Math.sin(clock * 5) * 0.06;
  pen.fill("#f4f1ea", [0.2, top, 0.1, 1 - top], 0.05);
  pen.polygon(color, [[0.3, top + 0.05], [0.95, top + 0.3 + wave], [0.3, top + 0.55]]);
  pen.oval(color, [0.25, top], 0.09);
}

function bricks(pen: Pen, mortar: string, face: string): void {
  pen.fill(mortar, [0, 0, 1.01, 1.01]);
  for (const [x, y, width] of [[0.03, 0.04, 0.6], [0.69, 0.04, 0.28], [0.03, 0.53, 0.28], [0.37, 0.53, 0.6]]) pen.fill(face, [x, y, width, 0.43], 0.04);
}

function gem(pen: Pen, color: string, clock: number): void {
  const y = 0.5 + Math.sin(clock * 3) * 0.06;
  pen.oval("#ffffff80", [0.5, y], 0.5);
  pen.polygon(color, [[0.5, y - 0.42], [0.82, y], [0.5, y + 0.42], [0.18, y]]);
  pen.polygon("#ffffff70", [[0.5, y - 0.42], [0.5, y], [0.18, y]]);
}

type Sprite = (pen: Pen, look: Look) => void;

/** The art of a meaning. A thing that has none is a disc in its colour. */
export function spriteOf(is: string): Sprite | undefined {
  const meaning = MEANINGS.get(is);
  return SPRITES[is] ?? (meaning?.counted ? (pen) => pen.oval(meaning.color, [0.5, 0.5], 0.35) : undefined);
}

const SPRITES: Record<string, Sprite | undefined> = {
  bonus(pen, { clock }) {
    const turn = 0.35 + 0.65 * Math.abs(Math.cos(clock * 2.5));
    pen.oval("#d99a00", [0.5, 0.5], 0.28 * turn, 0.28);
    pen.oval("#ffd84d", [0.5, 0.5], 0.2 * turn, 0.2);
  },
  key(pen, { clock, tint }) {
    const y = 0.5 + Math.sin(clock * 3) * 0.06;
    pen.oval("#ffffff66", [0.5, y], 0.52);
    pen.fill(tint, [0.35, y - 0.06, 0.55, 0.12], 0.04);
    pen.fill(tint, [0.76, y, 0.12, 0.22], 0.03);
    pen.fill(tint, [0.58, y, 0.1, 0.17], 0.03);
    pen.oval(tint, [0.3, y], 0.21);
    pen.oval("#fff", [0.3, y], 0.08);
  },
  switch(pen, { tint, used }) {
    const knob = used ? 0.82 : 0.18;
    pen.polygon("#5b6483", [[0.43, 0.9], [knob - 0.04, 0.35], [knob + 0.04, 0.35], [0.57, 0.9]]);
    pen.oval(tint, [knob, 0.33], 0.15);
    pen.fill(INK, [0.2, 0.78, 0.6, 0.22], 0.07);
  },
  door(pen, { tint }) {
    pen.fill(tint, [0, 0, 1, 1], 0.1);
    pen.fill("#ffffff33", [0.12, 0.12, 0.76, 0.76], 0.08);
    pen.oval(INK, [0.5, 0.42], 0.11);
    pen.polygon(INK, [[0.5, 0.4], [0.6, 0.72], [0.4, 0.72]]);
  },
  // Only what cannot be stomped has spines.
  enemy(pen, { clock, traits = {} }) {
    const step = Math.sin(clock * 12) * 0.08;
    for (const x of [0.28 + step, 0.72 - step]) pen.oval(INK, [x, 0.92], 0.15, 0.09);
    for (const x of traits.chase ? [-0.05, 1.05] : []) pen.oval("#c4b5fd", [x, 0.4 + step], 0.25, 0.14, (0.5 - x) * (0.6 + 4 * step));
    for (const x of traits.stomp ? [] : [0.2, 0.5, 0.8]) pen.polygon("#5b21b6", [[x - 0.16, 0.35], [x + (x - 0.5) * 0.3, 0], [x + 0.16, 0.35]]);
    if (traits.shoot) pen.fill(INK, [-0.15, 0.36, 1.3, 0.28], 0.06);
    pen.fill(traits.stomp ? "#d9772b" : "#7c3aed", traits.stomp ? [0, 0, 1, 0.9] : [0, 0.2, 1, 0.7], 0.33);
    for (const x of [0.32, 0.68]) {
      pen.oval("#fff", [x, 0.52], 0.13);
      pen.oval(INK, [x, 0.55], 0.06);
    }
  },
  breakable: (pen, { traits }) => (traits?.by_dash && !traits.by_head ? bricks(pen, "#3b6ea5", "#8fc4ee") : bricks(pen, "#7a3b1d", "#c2693a")),
  crumble(pen) {
    pen.fill("#d4a373", [0.02, 0, 0.96, 0.96], 0.12);
    pen.lines("#7a5230", 1.5, [[[0.3, 0], [0.45, 0.35], [0.25, 0.6], [0.4, 0.95]], [[0.45, 0.35], [0.75, 0.5], [0.95, 0.4]]]);
  },
  hidden(pen) {
    pen.fill("#b9852c", [0, 0, 1, 1], 0.1);
    pen.fill("#f2c14e", [0.1, 0.1, 0.8, 0.8], 0.08);
  },
  refill: (pen, { clock }) => gem(pen, "#10b981", clock),
  power: (pen, { clock }) => gem(pen, "#ec4899", clock),
  teleporter(pen, { clock, tint }) {
    [tint, "#ffffffb0", tint].forEach((color, i) => pen.oval(color, [0.5, 0.4], (0.42 - i * 0.12) * (1 + 0.08 * Math.sin(clock * 4 + i)), 0.6 - i * 0.16));
  },
  spring(pen) {
    pen.lines("#5b6483", 2.5, [[[0.3, 0.95], [0.7, 0.75], [0.3, 0.55], [0.7, 0.35]]]);
    pen.fill("#ec4899", [0.02, 0, 0.96, 0.36], 0.1);
  },
  hazard(pen) {
    for (const x of [0, 0.5]) {
      pen.polygon("#e5484d", [[x, 1], [x + 0.25, 0], [x + 0.5, 1]]);
      pen.polygon("#ff8a8e", [[x, 1], [x + 0.25, 0], [x + 0.22, 1]]);
    }
  },
  checkpoint: (pen, { clock }) => flag(pen, "#12a594", clock, 0.1),
  goal(pen, { clock }) {
    pen.oval("#fff7c255", [0.5, 0.35], 0.8 + 0.06 * Math.sin(clock * 3));
    flag(pen, "#ff6b4a", clock, -0.6);
  },
  start: (pen) => pen.fill("#ff6b4a", [0.15, 0.15, 0.7, 0.85], 0.28),
};
