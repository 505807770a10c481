import { ARROW_COLOURS } from "./arrows.ts";
import type { Control, Menu } from "./menu.ts";

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]>, ...children: (Node | string)[]): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The panel on the desktop. */
export class Form {
  private readonly box: HTMLElement;
  private readonly menu: Menu;
  private shown = -1;
  private labels = "";

  constructor(box: HTMLElement, legend: HTMLElement, menu: Menu) {
    this.box = box;
    this.menu = menu;
    for (const [name, colour] of Object.entries(ARROW_COLOURS)) {
      legend.appendChild(element("span", {}, name)).style.color = colour;
    }
  }

  update(): void {
    if (this.shown === this.menu.version) return;
    this.shown = this.menu.version;
    const controls = this.menu.controls("desktop"), labels = controls.map((c) => [c.label, c.kind === "picker" && c.options]).join();
    // Rows are kept while they can be, so that a drag or the keyboard's focus is not lost.
    if (labels !== this.labels) this.box.replaceChildren(...controls.map((control, i) => this.row(control, i)));
    this.labels = labels;
    controls.forEach((control, i) => {
      if (control.kind === "button") return;
      const row = this.box.children[i];
      row.querySelector<HTMLInputElement>("input, select")!.value = control.kind === "slider" ? String(control.place) : control.text;
      row.querySelector("output")?.replaceChildren(control.text);
    });
  }

  private row(control: Control, index: number): HTMLElement {
    const act = (value: string): void => {
      const now = this.menu.controls("desktop")[index];
      if (now.kind === "slider") now.slide(Number(value));
      else if (now.kind === "picker") now.pick(value);
      else now.press();
    };
    if (control.kind === "button") return element("button", { name: control.label, onclick: () => act("") }, control.label);
    const input = control.kind === "slider"
      ? element("input", { type: "range", min: "0", max: "1", step: "0.01" })
      : element("select", {}, ...control.options.map((option) => element("option", { value: option }, option)));
    input.name = control.label;
    input.oninput = () => act(input.value);
    return element("label", { title: control.help ?? "" }, control.label, input, ...(control.kind === "slider" ? [element("output", {})] : []));
  }
}
