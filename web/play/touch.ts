// The controls on the screen, for a phone or a tablet.

import { bit, type Button } from "./controls";
import { panel } from "./dom";

export class Touches {
  /** The buttons under each finger. */
  private readonly fingers = new Map<number, number>();
  /** Those that went down since the last tick, so that no tap is too short to count. */
  private tapped = 0;
  private readonly area = panel("touch");
  private readonly keys = [...this.area.querySelectorAll<HTMLElement>("[data-button]")];

  constructor() {
    document.body.classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
    addEventListener("pointerdown", (event) => event.pointerType === "touch" && document.body.classList.add("touched"), true);
    this.area.onpointerdown = (event) => {
      event.preventDefault();
      this.press(event);
    };
    // A finger can roll from one button onto the next.
    this.area.onpointermove = (event) => this.fingers.has(event.pointerId) && this.press(event);
    this.area.oncontextmenu = (event) => event.preventDefault();
    for (const kind of ["pointerup", "pointercancel"] as const) addEventListener(kind, (event) => this.fingers.delete(event.pointerId));
    addEventListener("blur", () => this.fingers.clear());
  }

  private press({ pointerId, clientX, clientY }: PointerEvent): void {
    const { left, top, width, height } = panel("pad").getBoundingClientRect();
    const [x, y] = [(clientX - left) / width - 0.5, (clientY - top) / height - 0.5];
    const key = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("#actions [data-button]");
    let buttons = key ? bit(key.dataset.button as Button) : 0;
    if (!key && Math.hypot(x, y) < 0.9) {
      // The pad has eight ways, of which left and right are the widest.
      if (Math.abs(x) > Math.max(0.08, Math.abs(y) / 2)) buttons |= bit(x < 0 ? "left" : "right");
      if (Math.abs(y) > Math.max(0.16, Math.abs(x) * 0.7)) buttons |= bit(y < 0 ? "up" : "down");
    }
    this.tapped |= buttons & ~(this.fingers.get(pointerId) ?? 0);
    this.fingers.set(pointerId, buttons);
  }

  private get held(): number {
    return [...this.fingers.values()].reduce((all, buttons) => all | buttons, 0);
  }

  /** Returns the buttons for the next tick. A thumb has none to spare, so it always runs. */
  take(): number {
    const buttons = this.held | this.tapped;
    this.tapped = 0;
    return buttons & (bit("left") | bit("right")) ? buttons | bit("run") : buttons;
  }

  /** Lights the buttons that are down, and hides dash and grab unless the character uses them. */
  show(uses: number): void {
    for (const key of this.keys) {
      const button = bit(key.dataset.button as Button);
      key.hidden = (button & (bit("dash") | bit("grab")) & ~uses) !== 0;
      key.classList.toggle("down", (this.held & button) !== 0);
    }
  }
}
