import { rumble } from "./controller.ts";
import { Touch } from "./touch.ts";
import type { Device, Frame } from "./types.ts";

/** Key codes, and the buttons of a touch screen. */
const FLIGHT_KEYS = {
  flap: ["Space", "flap"], tuck: ["ShiftLeft", "ShiftRight", "tuck"],
  left: ["KeyA", "ArrowLeft"], right: ["KeyD", "ArrowRight"], dive: ["KeyW", "ArrowUp"], climb: ["KeyS", "ArrowDown"],
} as const;
/** In the standard gamepad mapping. */
const PAD = { flap: [0, 7], tuck: [1, 6], view: 2, skip: 3, restart: 8, panel: 9 } as const;
const DEAD_ZONE = 0.15;
/** Full nose-up stalls a bird. A stick can go there, and a key should not. */
const KEY_CLIMB = 0.65;

export interface Shortcuts { restart: () => void; panel: () => void; view: () => void; skip: () => void }

/** The keyboard, gamepads and a touch screen, which move a pair of simulated arms. */
export class Keys {
  /** The one that was used last. */
  device: Device = matchMedia("(pointer: coarse)").matches ? "touch" : "keys";
  private readonly touch = new Touch((button, down) => this.hold(button, down));
  private readonly held = new Set<string>();
  /** How much longer each key counts as down, in seconds, so that no tap falls between two ticks. */
  private readonly tapped = new Map<string, number>();
  private readonly padHeld = new Set<number>();
  private readonly shortcuts: Shortcuts;

  constructor(shortcuts: Shortcuts) {
    this.shortcuts = shortcuts;
    const actions: Record<string, () => void> = { KeyR: shortcuts.restart, KeyP: shortcuts.panel, KeyV: shortcuts.view, Escape: shortcuts.skip };
    const flying: readonly string[] = Object.values(FLIGHT_KEYS).flat();
    // A control that the keyboard reached keeps its own keys. One that a pointer worked does not.
    let byPointer = false;
    addEventListener("pointerdown", ({ pointerType }) => {
      byPointer = true;
      if (pointerType === "touch") this.device = "touch";
    });
    addEventListener("keydown", (event) => {
      const { target, code } = event, control = target instanceof HTMLElement && target.matches("input, select, button, summary") ? target : undefined;
      if (code === "Tab") byPointer = false;
      if ((control && !byPointer && !/^(Key|Escape)/.test(code)) || event.ctrlKey || event.metaKey || event.altKey) return;
      if (!event.repeat) actions[code]?.();
      if (!flying.includes(code)) return;
      if (byPointer) control?.blur();
      event.preventDefault();
      this.device = "keys";
      if (!this.held.has(code)) this.hold(code, true);
    });
    addEventListener("keyup", (event) => this.hold(event.code, false));
    addEventListener("blur", () => this.held.clear());
    addEventListener("gamepadconnected", () => (this.device = "gamepad"));
  }

  /** Gives the frame its controls, and returns whether any is in use. */
  steer(out: Frame): boolean {
    const key = (name: keyof typeof FLIGHT_KEYS): number => Number(FLIGHT_KEYS[name].some((code) => this.held.has(code) || this.tapped.has(code)));
    const pads = this.pads();
    const button = (...indices: readonly number[]): number => Math.max(0, ...pads.flatMap((pad) => indices.map((i) => pad.buttons[i]?.value ?? 0)));
    const axis = (i: number): number => pads.reduce((sum, { axes }) => {
      const value = axes[i] ?? 0;
      return sum + (Math.sign(value) * Math.max(0, Math.abs(value) - DEAD_ZONE)) / (1 - DEAD_ZONE);
    }, 0);

    if (axis(0) !== 0 || axis(1) !== 0 || button(...Object.values(PAD).flat()) > 0.5) this.device = "gamepad";

    const c = out.Controls, { x, y } = this.touch.stick;
    c.Flap = key("flap") + button(...PAD.flap) > 0.5;
    c.Tuck = key("tuck") + button(...PAD.tuck);
    c.Pitch = KEY_CLIMB * key("climb") - key("dive") + axis(1) + Math.min(y, KEY_CLIMB);
    c.Bank = out.Turn = key("right") - key("left") + axis(0) + x;
    for (const [code, left] of this.tapped) {
      if (left > out.Seconds) this.tapped.set(code, left - out.Seconds);
      else this.tapped.delete(code);
    }

    for (const name of ["restart", "panel", "view", "skip"] as const) {
      if (button(PAD[name]) < 0.5) this.padHeld.delete(PAD[name]);
      else if (!this.padHeld.has(PAD[name])) {
        this.padHeld.add(PAD[name]);
        this.shortcuts[name]();
      }
    }
    return c.Flap || c.Tuck > 0 || c.Pitch !== 0 || c.Bank !== 0;
  }

  pulse(strength: number, duration: number): void {
    for (const pad of this.pads()) rumble(pad, strength, duration);
  }

  private hold(code: string, down: boolean): void {
    if (down) {
      this.held.add(code);
      this.tapped.set(code, 0.02);
    } else {
      this.held.delete(code);
    }
  }

  /** A browser may list a headset's controllers here too, and their buttons mean other things. */
  private pads(): Gamepad[] {
    try {
      return navigator.getGamepads().filter((pad) => pad !== null).filter((pad) => pad.mapping !== "xr-standard");
    } catch {
      return []; // the page is not secure, or is framed without leave to use them
    }
  }
}
