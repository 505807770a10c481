// A feel and what the user has tuned in it, kept in the browser for all tabs.

import { tell } from "./dom";
import type { Params } from "./protocol";
import { fingerprint, keep, keysLike, recall, same } from "./store";

/** What is kept: the tuned parameters, and those that they were tuned from. */
interface Kept {
  base: Params;
  params: Params;
}

export class Tuning {
  params: Params;
  private readonly key: string;
  private unkept = false;

  /** checked returns parameters whole, or nothing if they do not go together. */
  constructor(
    name: string,
    public base: Params,
    private readonly checked: (params: Params) => Params | undefined,
  ) {
    this.key = `tuning:${name}`;
    this.params = base;
    this.rebase(base);
  }

  /** The first release kept tuning under a fingerprint of the values that it then had. */
  adoptFirstRelease(): void {
    for (const key of keysLike("params:")) {
      const old = recall<Params>(key) ?? {};
      const known = Object.entries(this.base).filter(([name]) => name in old || name.startsWith("surface."));
      const params = key === `params:${fingerprint(Object.fromEntries(known))}` && !recall(this.key) && this.checked(old);
      if (!params) continue;
      this.set(params);
      keep(key, undefined);
    }
  }

  set(params: Params): void {
    this.params = params;
    this.unkept = !keep(this.key, same(params, this.base) ? undefined : ({ base: this.base, params } satisfies Kept));
  }

  /** Takes in what any tab has kept. It returns whether that changed anything. */
  pull(): boolean {
    const kept = this.unkept ? { base: this.base, params: this.params } : recall<Kept>(this.key);
    const params = (kept && this.tunedOver(kept)) ?? this.base;
    if (same(params, this.params)) return false;
    this.params = params;
    return true;
  }

  /** Follows a preset file: the values that changed in it are no longer tuned. */
  rebase(base: Params): boolean {
    this.base = base;
    const changed = this.pull();
    const kept = recall<Kept>(this.key);
    if (kept && this.tunedOver(kept)) this.set(this.params);
    return changed;
  }

  private tunedOver({ base, params }: Kept): Params | undefined {
    const file = this.base;
    const keys = [...new Set([...Object.keys(file), ...Object.keys(params)])];
    const merged = keys.map((key) => [key, (file[key] === base[key] ? params : file)[key]] as const).filter(([, value]) => value !== undefined);
    // With another tile, the lengths of the two are in different units.
    const fits = same(file, base) || (params.tile === base.tile && file.tile === base.tile);
    const whole = this.checked(fits ? Object.fromEntries(merged) : params);
    if ((!whole || !fits) && !same(file, params)) tell("The preset file has changed, but does not go with your tuning. Pick it as the preset to use it.");
    return whole ?? this.checked(params);
  }
}
