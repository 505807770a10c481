// What the panel holds. It is drawn twice: as a form on the desktop, and on a board in VR.

import { MathUtils } from "three";
import { type Choice, CHOICES, type Settings } from "./settings.ts";
import type { Sim } from "./sim.ts";

interface Labelled { label: string; help?: string; only?: "vr" | "desktop"; tuning?: boolean }
/** A slider's place runs from 0 to 1. */
export interface Slider extends Labelled { kind: "slider"; place: number; text: string; slide: (place: number) => void }
export interface Picker extends Labelled { kind: "picker"; options: readonly string[]; text: string; pick: (option: string) => void }
export interface Button extends Labelled { kind: "button"; press: () => void }
export type Control = Slider | Picker | Button;

export interface Actions {
  places: () => { options: string[]; text: string };
  go: (place: string) => void;
  choose: (preset: string) => void;
  restart: () => void;
  watch: () => void;
  calibrate: () => void;
  teach: () => void;
  save: () => void;
}

/** The thesis's six, and what stands in for two of them in the bird model. */
const SLIDERS = {
  density: "Density", flap: "Flap", gain: "Stroke gain", lift: "Lift", drag: "Drag",
  stability: "Stability", speed_clamp: "Speed clamp", mass: "Mass",
};
/** A slider reaches from the preset's value over this to the value times this. */
const REACH = 4;

export class Menu {
  /** Goes up whenever a control has changed, so that the panels know to redraw. */
  version = 0;
  private readonly sim: Sim;
  private readonly settings: Settings;
  private readonly actions: Actions;

  constructor(sim: Sim, settings: Settings, actions: Actions) {
    this.sim = sim;
    this.settings = settings;
    this.actions = actions;
  }

  /** Returns the controls as they stand. */
  controls(where: "vr" | "desktop"): Control[] {
    const { sim, actions } = this;
    const tuning: Control[] = [
      ...Object.entries(SLIDERS).flatMap(([key, label]) => this.slider(key, label)),
      this.picker("arrows", "Arrows"),
      { kind: "button", label: "Reset sliders", press: this.changing<void>(() => sim.choose(sim.preset.Name)) },
      { kind: "button", label: "Save tuning", only: "desktop", press: actions.save },
    ];
    const all: Control[] = [
      { kind: "picker", label: "Place", ...actions.places(), pick: this.changing(actions.go) },
      { kind: "picker", label: "Flyer", options: sim.presets.map((p) => p.Name), text: sim.preset.Name, pick: this.changing(actions.choose) },
      this.picker("turning", "Turning", "vr"),
      this.picker("vignette", "Vignette", "vr"),
      this.picker("posture", "Posture", "vr"),
      this.picker("view", "View", "desktop"),
      this.picker("ghost", "Ghost"),
      this.picker("sound", "Sound"),
      { kind: "button", label: "Back to the perch", press: actions.restart },
      { kind: "button", label: "Take the lesson", press: actions.teach },
      { kind: "button", label: "Calibrate arms", only: "vr", press: actions.calibrate },
      { kind: "button", label: "Watch the pilot", only: "desktop", press: actions.watch },
      ...tuning.map((control) => ({ ...control, tuning: true })),
    ];
    return all.filter((control) => (control.only ?? where) === where);
  }

  /** Moves a choice on to its next option. */
  cycle(choice: Choice): void {
    const { options, text, pick } = this.picker(choice, "");
    pick(options[(options.indexOf(text) + 1) % options.length]);
  }

  private changing<T>(change: (value: T) => void): (value: T) => void {
    return (value) => {
      change(value);
      this.version++;
    };
  }

  private picker(choice: Choice, label: string, only?: "vr" | "desktop"): Picker {
    const pick = this.changing((option: string) => this.settings.set(choice, option));
    return { kind: "picker", label, ...(only && { only }), options: CHOICES[choice], text: this.settings.get(choice), pick };
  }

  private slider(key: string, label: string): Slider[] {
    const { sim } = this, info = sim.parameters.find((p) => p.Key === key)!;
    if (info.Model !== "" && info.Model !== sim.preset.Model) return [];
    if (key === "mass" && sim.preset.Model === "arcade") return [];
    const usual = sim.preset.Values[key], value = sim.get(key);
    if (usual === 0) return []; // no multiple of it is another value
    return [{
      kind: "slider", label, help: `${info.Help} (${info.Unit})`,
      place: 0.5 + Math.log(value / usual) / Math.log(REACH) / 2,
      text: value < 1000 ? value.toPrecision(3) : value.toFixed(0),
      slide: this.changing((place: number) => sim.set(key, MathUtils.clamp(usual * REACH ** (2 * place - 1), info.Min, info.Max))),
    }];
  }
}
