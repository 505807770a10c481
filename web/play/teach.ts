// The Teach panel: what is unclear in a level, and the lines of legend that the user answers with.

import type { Hit, LevelArt } from "./art";
import { button, capitalized, guarded, input, make, panel, show, tell } from "./dom";
import { fetchSetup } from "./files";
import type { Cell } from "./protocol";
import { MEANINGS } from "./sprites";
import type { Workspace } from "./workspace";

const RAMPS = [["ramp up", "solid shape=ramp(0,1)"], ["ramp down", "solid shape=ramp(1,0)"]];
const MOST_HITS = 8;

export class TeachPanel {
  /** The mark that the pointer or the keyboard is on. */
  pointed?: string;

  constructor(
    private readonly work: Workspace,
    private readonly art: LevelArt,
  ) {
    art.onLoad = () => this.listLayers();
    work.on(["current"], () => this.enter());
    work.on(["list"], () => this.refresh());
    button("save-legend").onclick = guarded(() => this.save());
    input("legend-line").onchange = guarded(async () => {
      await this.send("PATCH", { add: input("legend-line").value });
      input("legend-line").value = "";
    });
    this.enter();
  }

  private enter(): void {
    panel("clicked").replaceChildren();
    panel("layers").replaceChildren();
    this.refresh();
    if (this.work.current.question && this.work.current.teachable) button("tab-teach").click();
  }

  private async send(method: "PATCH" | "PUT", body: object): Promise<string> {
    const response = await fetch("legend", { method, body: JSON.stringify(body) });
    const [said, setup] = [await response.text(), await fetchSetup()];
    if (setup && setup.revision > this.work.setup.revision) this.work.reload(setup);
    if (!response.ok) throw new Error(said);
    return said;
  }

  private async save(): Promise<void> {
    const { file, project } = this.work.setup.lesson;
    tell(await this.send("PUT", { file, project: input("name-legend").checked ? project : undefined }));
  }

  private refresh(): void {
    const { teachable, question, guesses = [], notes = [] } = this.work.current;
    const { lines, file, project } = this.work.setup.lesson;
    button("tab-teach").hidden = !teachable && lines.length === 0;
    if (button("tab-teach").hidden && !panel("teach").hidden) button("tab-tune").click();
    show(panel("question"), `${question ? `${capitalized(question)}. ` : ""}Click the level, and say what is there.`);
    panel("question").classList.toggle("asks", Boolean(question));
    panel("guesses").replaceChildren(...guesses.map((guess) => this.guessItem(guess)));
    panel("taught").replaceChildren(
      ...lines.map((line) => make("li", {}, make("code", {}, line), make("button", { ariaLabel: `Take back ${line}`, onclick: guarded(() => this.send("PATCH", { remove: line })) }, "×"))),
    );
    button("save-legend").disabled = lines.length === 0;
    show(button("save-legend"), `Save to ${file}`);
    panel("name-legend-line").hidden = !project;
    show(panel("project-file"), project ?? "");
    show(panel("notes"), notes.join("\n"));
  }

  /** A guess, with a button for each line of legend that it offers. */
  private guessItem(guess: string): HTMLElement {
    const [said] = guess.split("; ");
    const offered = [...guess.matchAll(/(?:add to a legend|add|or else): (.+?)(?=; or else: | \(further|$)/g)].map(([, line]) => line);
    const buttons = offered.map((line) => make("button", { onclick: guarded(() => this.send("PATCH", { add: line })) }, line));
    return make("li", {}, `${capitalized(said)}. `, ...buttons);
  }

  private listLayers(): void {
    const used = this.art.layers.filter(({ tiles, objects }) => tiles.length + objects.length > 0);
    if (!panel("layers").contains(document.activeElement)) panel("layers").replaceChildren(...used.reverse().map(({ mark }) => this.row(mark)));
  }

  /** Offers all that lies where the user has clicked, and that cell itself. */
  offer(hits: Hit[], [col, row]: Cell): void {
    const groups = hits.slice(0, MOST_HITS).flatMap(({ what, marks }) => [make("h2", {}, what), ...marks.map((mark) => this.row(mark))]);
    panel("clicked").replaceChildren(...groups, make("h2", {}, "This cell, in each level"), this.row(`place ${col},${row}`));
    this.pointed = hits.at(0)?.marks[0];
  }

  private row(mark: string): HTMLElement {
    const meanings = [...MEANINGS.values()].filter(({ brush, name }) => brush && name !== "empty").map(({ name }) => [name, name]);
    const choices = [["is…", ""], ["nothing", "empty"], ...meanings, ...RAMPS];
    const list = make("select", { ariaLabel: `What ${mark} is`, name: mark }, ...choices.map(([text, value]) => make("option", { value }, text)));
    list.onchange = guarded(() => {
      const add = `${mark}: ${list.value}`;
      list.value = "";
      this.pointed = undefined;
      return this.send("PATCH", { add });
    });
    const point = (): void => void (this.pointed = mark);
    list.onfocus = point;
    return make("label", { className: "line", onpointerenter: point, onpointerleave: () => (this.pointed = undefined) }, make("code", {}, mark), list);
  }
}
