// The Tune panel: the presets, every parameter, and saving them.

import { button, capitalized, download, guarded, make, panel, select, tell } from "./dom";
import { type Field, makeField } from "./fields";
import { fetchSetup } from "./files";
import type { Essential } from "./protocol";
import { same } from "./store";
import type { Tuning } from "./tuning";
import type { Workspace } from "./workspace";

const TUNED = "(tuned)";

const words = (key: string): string => capitalized(key.replace(/[._]/g, " "));

/** Splits a key into its group's name, its own name within that, and its key in the table of parameters. */
function locate(key: string): [group: string, name: string, base: string] {
  const [, tag, inner] = /^surface\.([^.]*)\.(.*)$/s.exec(key) ?? [];
  if (inner) return [`Surface: ${tag}`, inner, inner];
  const [first, ...rest] = key.split(".");
  return rest.length > 0 ? [words(first), rest.join("."), key] : ["General", key, key];
}

export class TunePanel {
  private fields: Field[] = [];
  private layout = "";
  private readonly opened = new Set<string>();

  constructor(private readonly work: Workspace) {
    const names = work.description.presets.map((preset) => preset.name);
    const file = work.setup.presetFile;
    const own = names.some((name) => same(work.preset(name), work.setup.params)) && !file ? [] : [make("option", { value: "" }, file ?? "as started")];
    select("preset").append(...own, ...names.map((name) => make("option", {}, name)), make("option", { hidden: true }, TUNED));
    select("preset").onchange = guarded(() => this.pick(select("preset").value));
    select("ghost").append(...names.map((name) => make("option", {}, name)));
    select("ghost").onchange = () => work.setGhost(select("ghost").value);
    button("save-preset").onclick = guarded(() => this.save());
    button("try-own").onclick = () => work.setParams(work.own.params);
    button("copy-go").onclick = guarded(() => this.copy());
    work.on(["params", "feel", "list", "current"], () => this.refresh());
    this.refresh();
  }

  private pick(name: string): void {
    const { work } = this;
    if (work.untuned || confirm("Replace the values that you have tuned?")) work.setParams(work.preset(name) ?? work.setup.params);
    this.refresh();
  }

  private async save(): Promise<void> {
    const { own, feel, setup, sim } = this.work;
    const offer = ({ params }: Tuning): void => download("preset.toml", sim.call("presetText", { params }).toml);
    if (!setup.presetFile) return offer(feel);
    own.pull();
    const request = { method: "PUT", body: JSON.stringify(own.params), headers: { "If-Match": String(setup.revision) } };
    const response = await fetch("preset", request).catch(() => undefined);
    if (!response) {
      offer(own);
      return tell(`The server has stopped, so ${setup.presetFile} was not written. Your values were downloaded instead.`, "bad");
    }
    const said = capitalized(await response.text());
    this.work.reload((await fetchSetup()) ?? setup);
    tell(response.ok && feel !== own ? `${said} That is your own feel, and not this level’s.` : said, response.ok ? "plain" : "bad");
  }

  private async copy(): Promise<void> {
    const code = panel("go-code");
    code.textContent = this.work.sim.call("presetText", { params: this.work.params }).go;
    try {
      await navigator.clipboard.writeText(code.textContent);
      tell("Copied as Go.");
    } catch {
      getSelection()?.selectAllChildren(code);
      tell("The code is selected; copy it.");
    }
  }

  private refresh(): void {
    const { params, setup, description } = this.work;
    const name = description.presets.find((preset) => same(preset.params, params))?.name;
    select("preset").value = same(params, setup.params) && (setup.presetFile ?? !name) ? "" : (name ?? TUNED);
    panel("go-code").textContent = "";
    // Not while a control is in use, since building anew would take it away.
    if (!document.querySelector(".field:focus-within, .field:active")) this.lay(this.work.sim.call("essentials", { params }));
    panel("other-feel").hidden = !this.work.current.feel;
    for (const field of this.fields) field.refresh(params);
  }

  private field(key: string, label: string): HTMLElement | "" {
    const info = this.work.description.params.find((other) => other.key === locate(key)[2]);
    if (!info) return "";
    const field = makeField(this.work, info, key, label);
    field.refresh(this.work.params);
    this.fields.push(field);
    return field.element;
  }

  private lay(essentials: Essential[]): void {
    const { params, description } = this.work;
    const layout = JSON.stringify([essentials, Object.keys(params)]);
    if (layout === this.layout) return;
    this.layout = layout;
    this.fields = [];
    panel("essentials").replaceChildren(...essentials.map(({ key, label }) => this.field(key, label)));
    const groups = new Map<string, string[]>();
    for (const key of new Set([...description.params.map((info) => info.key), ...Object.keys(params)])) {
      groups.set(locate(key)[0], [...(groups.get(locate(key)[0]) ?? []), key]);
    }
    panel("groups").replaceChildren(...[...groups].map(([name, keys]) => this.group(name, keys)));
  }

  /** A group's controls are made when it is first opened. */
  private group(name: string, keys: string[]): HTMLElement {
    const details = make("details", { open: this.opened.has(name) }, make("summary", {}, name));
    details.ontoggle = () => {
      if (details.open) this.opened.add(name);
      else this.opened.delete(name);
      if (details.open && details.childElementCount === 1) details.append(...keys.map((key) => this.field(key, words(locate(key)[1]))));
    };
    return details;
  }
}
