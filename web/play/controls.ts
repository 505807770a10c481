// The keyboard and gamepads, as the buttons of a tick.

import { tell } from "./dom";

/** In the order of a trace's columns, which is that of the bits. */
export const BUTTONS = ["left", "right", "up", "down", "jump", "run", "dash", "grab"] as const;
export type Button = (typeof BUTTONS)[number];

const KEYS: Record<Button, string[]> = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  up: ["ArrowUp", "KeyW"],
  down: ["ArrowDown", "KeyS"],
  jump: ["Space", "KeyZ", "KeyK"],
  run: ["ShiftLeft", "ShiftRight", "KeyX", "KeyJ"],
  dash: ["KeyC", "KeyL"],
  grab: ["KeyV", "KeyI"],
};

/** The buttons of the standard gamepad layout. */
const PAD: Record<Button, number[]> = {
  left: [14], right: [15], up: [12], down: [13], jump: [0], run: [2], dash: [1, 5], grab: [4, 6, 7],
};
const PAD_RESTART = 9;
const DEAD_ZONE = 0.25;

export const bit = (button: Button): number => 1 << BUTTONS.indexOf(button);

function bits(isDown: (button: Button) => boolean): number {
  return BUTTONS.reduce((sum, button) => (isDown(button) ? sum | bit(button) : sum), 0);
}

export class Controls {
  private readonly held = new Set<string>();
  /** Keys that went down since the last tick, so that no tap is too short to count. */
  private readonly tapped = new Set<string>();
  private restartHeld = false;
  private readonly strangePads = new Set<string>();

  /** Keys are the game's while the canvas, or nothing, has the focus. */
  constructor(
    canvas: HTMLElement,
    private readonly shortcuts: Record<string, () => void>,
  ) {
    addEventListener("keydown", (event) => {
      if (event.code === "Escape") canvas.focus();
      if ((event.target !== canvas && event.target !== document.body) || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.code in shortcuts) shortcuts[event.code]();
      else if (!Object.values(KEYS).some((codes) => codes.includes(event.code))) return;
      this.held.add(event.code);
      if (!event.repeat) this.tapped.add(event.code);
      event.preventDefault();
    });
    addEventListener("keyup", (event) => this.held.delete(event.code));
    addEventListener("blur", () => this.held.clear());
  }

  /** Returns the buttons for the next tick, with a stick's axis in the second byte. */
  take(): number {
    let buttons = bits((button) => KEYS[button].some((code) => this.held.has(code) || this.tapped.has(code)));
    this.tapped.clear();
    const pads = "getGamepads" in navigator ? navigator.getGamepads().filter((pad) => pad !== null) : [];
    for (const pad of pads) {
      const [x = 0, y = 0] = pad.axes;
      buttons |= this.buttonsOf(pad);
      if (Math.abs(y) > 0.5) buttons |= bit(y < 0 ? "up" : "down");
      const tilt = Math.min((Math.abs(x) - DEAD_ZONE) / (0.9 - DEAD_ZONE), 1);
      if (tilt > 0) buttons = (buttons & 0xff) | ((Math.round(100 * tilt * Math.sign(x)) & 0xff) << 8);
    }
    const restart = pads.some((pad) => pad.mapping === "standard" && pad.buttons.at(PAD_RESTART)?.pressed);
    if (restart && !this.restartHeld) this.shortcuts.KeyR();
    this.restartHeld = restart;
    return buttons;
  }

  private buttonsOf(pad: Gamepad): number {
    if (pad.mapping === "standard") return bits((button) => PAD[button].some((index) => pad.buttons.at(index)?.pressed));
    if (!this.strangePads.has(pad.id)) tell("The browser does not know this gamepad’s layout. Its stick moves, and any of its first four buttons jumps.");
    this.strangePads.add(pad.id);
    return pad.buttons.slice(0, 4).some(({ pressed }) => pressed) ? bit("jump") : 0;
  }
}
