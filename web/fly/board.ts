import { MathUtils, type Vector3 } from "three";
import { ARROW_COLOURS } from "./arrows.ts";
import type { Control, Menu } from "./menu.ts";
import { GOLD, INK, Sign, type Target } from "./sign.ts";
import { UP } from "./vectors.ts";

// The layout, in pixels.
const WIDTH = 720, HEIGHT = 840, MARGIN = 24, ROW = 66, TRACK_LEFT = 270, TRACK_WIDTH = 300;
const METRES_WIDE = 0.66, DISTANCE = 1.05;

/** The panel inside VR. The tuning has a page of its own, so that a newcomer meets no slider. */
export class Board extends Sign {
  private readonly menu: Menu;
  private controls: Control[] = [];
  private tuning = false;
  private listed = "";

  constructor(menu: Menu) {
    super(WIDTH, HEIGHT, METRES_WIDE);
    this.menu = menu;
    this.renderOrder = 8;
  }

  /** Moves in front of the head, and stays there. */
  face(head: Vector3, heading: number): void {
    this.quaternion.setFromAxisAngle(UP, heading);
    this.position.set(0, -0.1, -DISTANCE).applyQuaternion(this.quaternion).add(head);
  }

  update(): void {
    const state = `${this.menu.version} ${this.tuning}`;
    if (state !== this.listed) {
      this.controls = [
        ...this.menu.controls("vr").filter((control) => (control.tuning ?? false) === this.tuning),
        { kind: "button", label: this.tuning ? "Back" : "Tuning", press: () => (this.tuning = !this.tuning) },
        { kind: "button", label: "Close", press: () => (this.visible = false) },
      ];
      this.targets = this.controls.map(target);
      this.listed = state;
    }
    if (this.visible && this.redraw(state)) this.draw();
  }

  private draw(): void {
    this.slab("#141a26ee", 0, 0, WIDTH, HEIGHT);
    this.controls.forEach((control, row) => {
      const y = MARGIN + (row + 0.5) * ROW, right = WIDTH - 2 * MARGIN;
      if (control.kind === "button") {
        this.button(this.targets[row]);
        return;
      }
      if (control.label === this.pointed) this.slab("#ffffff38", ...this.targets[row].box);
      this.write(control.label, 2 * MARGIN, y, "left");
      if (control.kind === "slider") {
        this.slab("#ffffff40", TRACK_LEFT, y - 4, TRACK_WIDTH, 8);
        this.slab(GOLD, TRACK_LEFT + control.place * TRACK_WIDTH - 14, y - 14, 28, 28);
        this.write(control.text, right, y, "right");
      } else {
        this.write("‹", TRACK_LEFT, y, "left", GOLD, 44);
        this.write(control.text, (TRACK_LEFT + right) / 2, y, "center", INK);
        this.write("›", right, y, "right", GOLD, 44);
      }
    });
    if (this.tuning) Object.entries(ARROW_COLOURS).forEach(([name, colour], i) => this.write(name, WIDTH / 2 + (i - 1) * 200, HEIGHT - 42, "center", colour, 26));
  }
}

function target(control: Control, row: number): Target {
  const { label } = control, box: Target["box"] = [MARGIN, MARGIN + row * ROW, WIDTH - 2 * MARGIN, ROW];
  const place = (x: number): number => (x - TRACK_LEFT) / TRACK_WIDTH;
  if (control.kind === "button") return { label, box, press: control.press };
  if (control.kind === "picker") {
    const { options, text, pick } = control;
    return { label, box, press: (x) => pick(options.at((options.indexOf(text) + (Math.abs(place(x)) < 0.2 ? -1 : 1)) % options.length)!) };
  }
  let onTrack = false;
  const drag = (x: number): void => {
    if (onTrack) control.slide(Math.round(100 * MathUtils.clamp(place(x), 0, 1)) / 100);
  };
  const press = (x: number): void => {
    onTrack = place(x) > -0.1;
    drag(x);
  };
  return { label, box, press, drag };
}
