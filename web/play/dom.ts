// Small helpers for the document. Text is only ever set as text.

type Child = Node | string;

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Record<string, string | number>,
  ...children: Child[]
): SVGElementTagNameMap[K] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function byId<T extends HTMLElement>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

export const panel = (id: string): HTMLElement => byId(id, HTMLElement);
export const button = (id: string): HTMLButtonElement => byId(id, HTMLButtonElement);
export const input = (id: string): HTMLInputElement => byId(id, HTMLInputElement);
export const select = (id: string): HTMLSelectElement => byId(id, HTMLSelectElement);

/** Sets an element's text, and leaves the document alone if it is the same. */
export function show(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

let fading: number | undefined;

/** Says something over the level for a while. */
export function tell(text: string, tone: "plain" | "bad" = "plain"): void {
  const toast = panel("toast");
  toast.textContent = text;
  toast.className = tone;
  clearTimeout(fading);
  fading = setTimeout(() => (toast.textContent = ""), 3000 + 50 * text.length);
}

export function showError(error: unknown): void {
  tell(messageOf(error), "bad");
}

/** Wraps a handler, so that what it throws or rejects with is shown. */
export function guarded<A extends unknown[]>(handler: (...args: A) => unknown): (...args: A) => void {
  return (...args) => {
    try {
      Promise.resolve(handler(...args)).catch(showError);
    } catch (error) {
      showError(error);
    }
  };
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Writes a number with at most that many significant digits. */
export function brief(value: number, digits = 3): string {
  return String(Number(value.toPrecision(Math.max(digits, Math.ceil(Math.log10(Math.abs(value) + 1))))));
}

/** The last part of a level's path, without its extension. */
export function titleOf(name: string): string {
  const [, file, part] = /^(.*?)(?:\.(?:txt|tmx|tmj|json|ldtk|tscn|unity)(?:#(.*))?)?$/is.exec(name) ?? [];
  return part ?? file.split(/[/\\]/).pop() ?? name;
}

export const capitalized = (text: string): string => text.replace(/^./, (first) => first.toUpperCase());
