import { MathUtils } from "three";
import { byId } from "./dom.ts";

/** How far a finger drags for a full deflection, in CSS pixels. */
const THROW = 60;

/** A touch screen. A drag anywhere on the picture is a stick, and two buttons flap and fold. */
export class Touch {
  readonly stick = { x: 0, y: 0 };
  private finger: { id: number; x: number; y: number } | undefined;

  /** hold is told when a button goes down or up. */
  constructor(hold: (button: string, down: boolean) => void) {
    const view = byId("view"), knob = byId("knob");
    view.addEventListener("pointerdown", ({ pointerType, pointerId: id, clientX: x, clientY: y }) => {
      if (pointerType === "mouse" || this.finger) return;
      this.finger = { id, x, y };
      Object.assign(knob.style, { display: "block", left: `${x}px`, top: `${y}px`, backgroundPosition: "" });
    });
    view.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      if (pointerId !== this.finger?.id) return;
      const x = MathUtils.clamp((clientX - this.finger.x) / THROW, -1, 1), y = MathUtils.clamp((clientY - this.finger.y) / THROW, -1, 1);
      Object.assign(this.stick, { x, y });
      knob.style.backgroundPosition = `${50 + 40 * x}% ${50 + 40 * y}%`;
    });
    for (const end of ["pointerup", "pointercancel"] as const) {
      view.addEventListener(end, ({ pointerId }) => {
        if (pointerId !== this.finger?.id) return;
        this.finger = undefined;
        Object.assign(this.stick, { x: 0, y: 0 });
        knob.style.display = "";
      });
    }
    for (const id of ["flap", "tuck"]) {
      for (const type of ["pointerdown", "pointerup", "pointercancel", "pointerleave"]) byId(id).addEventListener(type, () => hold(id, type === "pointerdown"));
      byId(id).addEventListener("contextmenu", (event) => event.preventDefault());
    }
  }
}
