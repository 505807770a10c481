// The control of one parameter.

import { CurveEditor } from "./curve";
import { brief, make, messageOf } from "./dom";
import type { ParamInfo, Params, Value } from "./protocol";
import type { Workspace } from "./workspace";

export interface Field {
  element: HTMLElement;
  refresh(params: Params): void;
}

interface Control {
  /** The label is for this one. It stands beside the label, and the rest below. */
  main: HTMLElement;
  below?: HTMLElement;
  set(value: Value, params: Params): void;
}

const UNITS: Record<string, string | undefined> = { length: "units", speed: "units/s", accel: "units/s²" };
let count = 0;

export function makeField(work: Workspace, info: ParamInfo, key: string, label: string): Field {
  const id = `field-${count++}`;
  const problem = make("p", { className: "problem", role: "alert" });
  const change = (value: Value): void => {
    try {
      work.setParam(key, value);
    } catch (error) {
      control.set(work.params[key], work.params);
      problem.textContent = messageOf(error);
    }
  };
  const control = makeControl(work, info, typeof work.params[key], label, change);
  Object.assign(control.main, { id, name: key });
  control.main.setAttribute("aria-describedby", `${id}-help`);
  const element = make(
    "div",
    { className: "field", title: `${key}: ${info.help}` },
    make("label", { htmlFor: id }, label, make("small", {}, ` ${UNITS[info.unit] ?? info.unit}`)),
    control.main,
    control.below ?? "",
    make("p", { className: "help", id: `${id}-help` }, info.help),
    problem,
  );
  return {
    element,
    refresh(params) {
      problem.textContent = "";
      if (key in params) control.set(params[key], params);
    },
  };
}

function makeControl(work: Workspace, info: ParamInfo, kind: string, label: string, change: (value: Value) => void): Control {
  if (kind === "boolean") {
    const box: HTMLInputElement = make("input", { type: "checkbox", onchange: () => change(box.checked) });
    return { main: box, set: (value) => (box.checked = value === true) };
  }
  if (kind === "number") return makeNumber(work, info, label, change);
  if (info.choices.length > 0 && info.choices.every((choice) => choice in work.description.curves)) {
    const editor = new CurveEditor(label, work.description.curves, change);
    return { main: editor.picker, below: editor.element, set: (value) => editor.set(String(value)) };
  }
  const list: HTMLSelectElement = make("select", { onchange: () => change(list.value) }, ...info.choices.map((choice) => make("option", {}, choice)));
  return { main: list, set: (value) => (list.value = String(value)) };
}

function makeNumber(work: Workspace, info: ParamInfo, label: string, change: (value: Value) => void): Control {
  const typed: HTMLInputElement = make("input", { type: "number", step: info.whole ? "1" : "any", onchange: () => change(typed.value) });
  const slider: HTMLInputElement = make("input", { type: "range", ariaLabel: label, oninput: () => change(slider.valueAsNumber) });
  // What is allowed is far wider than what plays well, so the slider spans a few times what the presets use.
  const inTiles = work.description.presets.map(({ params }) => Math.abs(Number(params[info.key])) / (info.scales ? Number(params.tile) : 1));
  const usual = 2 * Math.max(...inTiles) || ({ length: 10, speed: 20, accel: 100, s: 1 }[info.unit] ?? 4);
  return {
    main: typed,
    below: info.unit === "bits" || info.key === "tile" ? undefined : slider,
    set(value, params) {
      const [number, scale] = [Number(value), info.scales ? Number(params.tile) : 1];
      const span = Math.max(usual * scale, Math.abs(number));
      const [least, most] = [Math.max(info.min * scale, -span), Math.min(info.max * scale, span)];
      const step = info.whole ? 1 : 10 ** Math.floor(Math.log10((most - least) / 60));
      // A height of 0 is no low jump: it hands over to other parameters.
      const lowest = number > 0 && /; 0 uses/.test(info.help) ? step : Math.ceil(least / step) * step;
      Object.assign(slider, { min: brief(lowest, 9), max: brief(most, 9), step: brief(step), value: String(number) });
      typed.value = brief(number, 5);
    },
  };
}
