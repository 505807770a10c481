import type * as api from "../loikka.js";
import { Copyable, type Core } from "./handle.js";
import { LoikkaError } from "./memory.js";

export class Preset extends Copyable implements api.Preset {
  /** Reads what a preset file holds. Its base and its tile say how the rest is read. */
  static of(core: Core, { version = 1, base = "default", tile, ...rest }: api.Settings): Preset {
    if (version !== 1) throw new LoikkaError("bad-input", `the preset has version ${JSON.stringify(version)}; this Loikka reads up to 1`);
    const preset = new Preset(core, core.presetNew(base === "none" ? "default" : (base as string)));
    if (base === "none") core.presetClearSurfaces(preset.id);
    if (tile !== undefined) core.presetScale(preset.id, Number(tile));
    return preset.set(rest);
  }

  get(key: string): number | boolean | string {
    this.core.presetGet(this.id, key); // which says what is wrong with a key
    return this.values()[key];
  }

  set(changes: api.Settings, prefix = ""): this {
    for (const [key, value] of Object.entries(changes)) {
      if (Array.isArray(value)) this.core.presetSet(this.id, prefix + key, value.map((point) => point.join(" ")).join(", "));
      else if (typeof value === "object") this.set(value, `${prefix}${key}.`);
      else this.core.presetSet(this.id, prefix + key, String(value));
    }
    return this;
  }

  values(): Record<string, number | boolean | string> {
    return JSON.parse(this.core.presetValues(this.id)) as Record<string, number | boolean | string>;
  }
}
