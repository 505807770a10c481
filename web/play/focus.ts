// The tabs, and where the keyboard's focus goes.

import { panel } from "./dom";

export function wireTabs(): void {
  const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];
  for (const tab of tabs) {
    tab.onclick = () => {
      for (const other of tabs) {
        other.ariaSelected = String(other === tab);
        other.tabIndex = other === tab ? 0 : -1;
        panel(other.getAttribute("aria-controls") ?? "").hidden = other !== tab;
      }
    };
    tab.onkeydown = ({ code }) => {
      const shown = tabs.filter(({ hidden }) => !hidden);
      const next = shown.at((shown.indexOf(tab) + ({ ArrowLeft: -1, ArrowRight: 1 }[code] ?? 0)) % shown.length);
      if (next === tab) return;
      next?.focus();
      next?.click();
    };
  }
}

/** After a control has been used with the mouse, the keys go on playing. One that was reached by keyboard keeps them. */
export function returnFocus(stage: HTMLElement): void {
  let byPointer = false;
  addEventListener("pointerdown", () => (byPointer = true), true);
  addEventListener("keydown", () => (byPointer = false), true);
  const giveBack = (kinds: string) => (event: Event) => {
    if (byPointer && event.target instanceof Element && event.target.closest(kinds)) stage.focus({ preventScroll: true });
  };
  addEventListener("click", giveBack("button, summary, svg, [type=range], [type=checkbox], [type=radio]"));
  addEventListener("change", giveBack("select"));
  addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target instanceof Element && target.matches("[type=number], [type=text]")) stage.focus({ preventScroll: true });
  });
  stage.focus({ preventScroll: true });
}
