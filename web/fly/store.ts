/** An object that the browser keeps between visits, and that tabs share. */
export class Store {
  private readonly name: string;
  private kept: Record<string, unknown> = {};
  /** What could not be written, and lasts for this visit. */
  private unsaved: Record<string, unknown> = {};
  private readonly most: number;

  /** Beyond the most entries, the oldest go. */
  constructor(name: string, most = Infinity) {
    this.name = name;
    this.most = most;
    this.refresh();
  }

  /** Takes in what other tabs have written. */
  refresh(): void {
    try {
      const stored: unknown = JSON.parse(localStorage.getItem(this.name) ?? "{}");
      this.kept = { ...(typeof stored === "object" ? stored : {}), ...this.unsaved };
    } catch {
      // Storage is blocked or spoilt, and what is known stands.
    }
  }

  get(key: string): unknown {
    return this.kept[key];
  }

  set(key: string, value: unknown): void {
    this.refresh();
    delete this.kept[key];
    this.kept = Object.fromEntries([...Object.entries(this.kept), [key, value] as const].slice(-this.most));
    try {
      localStorage.setItem(this.name, JSON.stringify(this.kept));
      this.unsaved = {};
    } catch {
      this.unsaved[key] = value;
    }
  }
}
