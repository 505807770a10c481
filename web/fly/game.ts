// One frame of the page: read the player, advance the simulation, show the result.

import { SPAN_OVER_ARMS } from "./bird.ts";
import { hint, status } from "./captions.ts";
import { byId, download, setText } from "./dom.ts";
import { Form } from "./form.ts";
import { Keys } from "./keys.ts";
import { type Card, lessonCard } from "./lesson.ts";
import { Menu } from "./menu.ts";
import type { OwnScene } from "./places.ts";
import { Records } from "./records.ts";
import { Settings } from "./settings.ts";
import type { Sim } from "./sim.ts";
import { Sound } from "./sound.ts";
import { Stage } from "./stage.ts";
import { Happened, Mode, type Ring, Source, Step } from "./types.ts";
import { lengthOf } from "./vectors.ts";
import { VR } from "./vr.ts";

const VIGNETTES = { off: 0, medium: 0.65, strong: 1 };
/** How far the desktop's camera is behind the flyer, in wing spans. */
const CHASE = 1.45;
const NOTICE_SECONDS = 6;

/** What the address and the command ask for. The browser remembers the rest. */
export interface Start { seed: number; scene?: OwnScene | undefined; place?: string | undefined; bird?: string | undefined }

export class Game {
  readonly sim: Sim;
  readonly stage: Stage;
  readonly vr: VR;
  rings: Ring[] = [];
  private readonly settings = new Settings();
  private readonly records = new Records(this.settings);
  private readonly menu: Menu;
  private readonly form: Form;
  private readonly keys: Keys;
  private readonly seed: number;
  private scene: OwnScene | undefined;
  private sound: Sound | undefined;

  private place = "";
  private lastTime: number | undefined;
  private watching = false;
  private teaching = false;
  private passed = 0;
  private notice = { text: "", seconds: 0 };

  constructor(sim: Sim, context: WebGL2RenderingContext, start: Start) {
    const { settings } = this;
    this.sim = sim;
    this.seed = start.seed;
    this.scene = start.scene;
    this.stage = new Stage(context);
    this.menu = new Menu(sim, settings, {
      places: () => ({ options: [...(this.scene ? [this.scene.name] : []), ...sim.places], text: this.place }),
      go: (name) => {
        this.go(name);
        this.remember("place", name);
      },
      choose: (name) => {
        this.choose(name);
        this.remember("flyer", name);
      },
      restart: () => {
        this.restart(false);
        this.vr.board.visible = false;
      },
      watch: () => this.restart(true),
      calibrate: () => this.vr.calibrate(),
      teach: () => this.teach(true),
      save: () => download(`${sim.preset.Base}.toml`, sim.file),
    });
    const skip = (): void => this.endLesson();
    this.form = new Form(byId("controls"), byId("legend"), this.menu);
    this.vr = new VR({ sim, stage: this.stage, menu: this.menu, settings, skip, tell: (text) => this.tell(text) });
    this.keys = new Keys({ restart: () => this.restart(false), panel: () => byId("panel").toggleAttribute("open"), view: () => this.menu.cycle("view"), skip });
    byId("skip").onclick = skip;
    byId("panel").toggleAttribute("open", innerWidth > 900 && innerHeight > 500);

    this.go(start.place ?? settings.chosen("place", sim.places) ?? sim.places[0]);
    this.choose(start.bird ?? settings.chosen("flyer", sim.presets.map((p) => p.Name)) ?? sim.preset.Name);
    this.teach(!settings.taught(this.where));
    for (const gesture of ["keydown", "click", "pointerup"]) addEventListener(gesture, () => (this.sound ??= new Sound()));
  }

  /** Runs a session in the headset, and returns to the desktop when it ends. */
  async playInVR(xr: XRSystem): Promise<void> {
    const session = await xr.requestSession("immersive-vr", { optionalFeatures: ["hand-tracking"] }), manager = this.stage.renderer.xr;
    const ended = new Promise((end) => session.addEventListener("end", end));
    try {
      await manager.setSession(session);
      this.vr.begin(session, manager.getReferenceSpace()!);
      this.teach(!this.settings.taught(this.where));
      session.addEventListener("visibilitychange", () => this.sound?.update(false, 0, false));
      await ended;
    } catch (error) {
      await session.end().catch(() => undefined); // it may have ended already
      throw error;
    } finally {
      this.vr.end();
      this.teach(!this.settings.taught(this.where));
      this.stage.fit();
    }
  }

  /** Takes a new save of the player's own scene. */
  reload(scene: OwnScene): void {
    const shown = this.place === this.scene?.name;
    this.scene = scene;
    if (!shown) return;
    this.go(scene.name);
    this.tell(`${scene.name} was saved, and is read again.`);
  }

  frame(time: number, xrFrame: XRFrame | undefined): void {
    const { sim, vr } = this, { frame } = sim;
    frame.Seconds = Math.max(0, time - (this.lastTime ?? time)) / 1000;
    this.lastTime = time;

    const live = vr.headset && xrFrame ? vr.read(vr.headset, xrFrame) : this.readDesktop();
    if (live) {
      sim.advance();
      this.react();
    }
    this.sound?.update(live && this.settings.get("sound") === "on", lengthOf(sim.scene.Report.Air), sim.scene.Submerged);
    this.show(live ? frame.Seconds : 0);
  }

  private get where(): "vr" | "desktop" {
    return this.vr.headset ? "vr" : "desktop";
  }

  /** Keeps a choice. The address would overrule it on the next load, so that follows. */
  private remember(what: "flyer" | "place", name: string): void {
    this.settings.set(what, name);
    const address = new URL(location.href), key = what === "flyer" ? "bird" : what;
    if (!address.searchParams.has(key)) return;
    address.searchParams.set(key, name);
    history.replaceState(null, "", address);
  }

  private go(name: string): void {
    const own = name === this.scene?.name ? this.scene : undefined, look = own ? this.sim.openScene(own.glb) : this.sim.open(name, this.seed);
    this.stage.build(look, own?.model);
    this.place = name;
    this.rings = look.Course.Rings;
    this.menu.version++;
    this.restart(this.watching);
  }

  private choose(preset: string): void {
    this.sim.choose(preset);
    this.stage.bird.dress(this.sim.presets.indexOf(this.sim.base));
    this.restart(this.watching);
  }

  private restart(watching: boolean): void {
    const { sim, place, scene, seed } = this;
    sim.restart();
    this.watching = watching;
    this.passed = this.notice.seconds = 0;
    // The first place's records go by the seed alone, as they did when it was the only one.
    const course = place === scene?.name ? `scene ${scene.hash}` : place === sim.places[0] ? `${seed}` : `${place} ${seed}`;
    this.records.begin(course, sim.preset.Name, this.where === "vr");
  }

  /** Goes back to the perch, with the lesson or without. */
  private teach(on: boolean): void {
    this.sim.teach((this.teaching = on));
    if (on && this.vr.headset) this.vr.calibrate();
    this.restart(false);
  }

  private endLesson(): void {
    if (!this.teaching) return;
    this.sim.teach((this.teaching = false));
    this.vr.cancel();
    this.settings.set(`lesson ${this.where}`, "done");
  }

  private readDesktop(): boolean {
    const { sim } = this, { frame } = sim;
    frame.Seconds = Math.min(frame.Seconds, 0.1); // a slow computer gets slow motion
    if (this.keys.steer(frame)) this.watching = false;
    frame.Source = this.watching ? Source.Pilot : Source.Keys;
    frame.Back = this.settings.get("view") === "behind" ? CHASE * sim.get("span") : 0;
    frame.Snap = frame.Broken = frame.Busy = frame.Uncalibrated = false;
    frame.Swivel = 0;
    sim.fit(sim.preset.Values["arm_span"], sim.preset.Values["stroke"]);
    return true;
  }

  private tell(text: string): void {
    this.notice = { text, seconds: NOTICE_SECONDS };
  }

  /** Turns what happened into sound, touch and records. */
  private react(): void {
    const { scene } = this.sim, { Report, Race, Lesson } = scene, { sound } = this;
    this.records.follow(scene, this.sim.changes.length > 0);
    if (Report.Stall > 0.3 && scene.Mode === Mode.Flying) this.vr.pulse(0.15 * Report.Stall, 20);
    if (Report.Events & Happened.Flapped) {
      sound?.flap();
      this.pulse(0.35, 90);
    }
    if (Report.Events & (Happened.Bumped | Happened.Splashed)) {
      const strength = Math.min(1, Report.Impact / 8);
      if (Report.Events & Happened.Splashed) sound?.splash(strength);
      else sound?.thud(strength);
      this.pulse(strength, Report.Events & Happened.Crashed ? 300 : 50);
    }
    if (this.teaching && Lesson.Step === Step.NoLesson) {
      this.endLesson();
      this.tell(this.rings.length > 1 ? "That was the lesson. The arrow points to the next ring." : "That was the lesson.");
    }
    if (Race.Passed > this.passed) {
      const last = Race.Passed === this.rings.length;
      sound?.chime(Race.Passed, last);
      this.pulse(0.6, 60);
      if (last) this.tell(this.records.finish(scene));
    }
    this.passed = Race.Passed;
  }

  private pulse(strength: number, milliseconds: number): void {
    (this.vr.headset ? this.vr : this.keys).pulse(strength, milliseconds);
  }

  private show(seconds: number): void {
    const { sim, stage, vr, settings } = this, { scene, frame } = sim, { headset } = vr;
    const armSpan = sim.get("arm_span"), behind = frame.Back > 0, size = sim.get("span") / SPAN_OVER_ARMS;
    stage.arrange(scene, seconds, size / armSpan, behind, headset);
    // Real hands are drawn where they are now, not where the last tick had them.
    const shown = (side: "Left" | "Right") => (frame.Source === Source.Hands && frame.Hands[side].Tracked ? frame : scene).Hands[side];
    stage.bird.update({ Left: shown("Left"), Right: shown("Right") }, armSpan, behind, scene.Mode === Mode.Perched && !scene.Report.InWater);
    stage.ghost.update(scene.Race.Passed < this.rings.length ? this.records.ghost : undefined, scene, size);
    stage.arrows.visible = settings.get("arrows") === "on";
    stage.vignette.update(headset ? scene.View.Vignette * VIGNETTES[settings.get("vignette")] : 0);

    const device = headset?.grips ?? this.keys.device, line = status(scene, this.rings);
    const card = this.watching ? undefined : lessonCard(scene, device, this.rings.length, headset?.stillness ?? 0);
    this.notice.seconds -= seconds;
    const advice = this.notice.seconds > 0 ? this.notice.text : (headset && vr.advice(headset)) || hint(scene, device, this.watching, card !== undefined);
    if (headset) vr.show(line, advice, card, scene.Seconds);
    else this.showOnDesktop(line, advice, card);
    stage.draw();
  }

  private showOnDesktop(line: string, advice: string, card: Card | undefined): void {
    this.form.update();
    setText("status", line);
    setText("hint", advice);
    if (document.body.className !== this.keys.device) document.body.className = this.keys.device;
    if (byId("lesson").hidden !== !card) byId("lesson").hidden = !card;
    if (!card) return;
    setText("step", card.title);
    setText("words", card.text);
    byId<HTMLProgressElement>("progress").value = card.progress;
  }
}
