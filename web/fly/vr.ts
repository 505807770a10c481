// The player in VR: their arms, their panel and what they are shown.

import { Board } from "./board.ts";
import { rumble } from "./controller.ts";
import { Dashboard, LessonCard } from "./dashboard.ts";
import { Headset } from "./headset.ts";
import type { Card } from "./lesson.ts";
import type { Menu } from "./menu.ts";
import { Pointers } from "./pointers.ts";
import { ARMS, type Settings } from "./settings.ts";
import type { Sim } from "./sim.ts";
import type { Stage } from "./stage.ts";
import { Mode, Source, Step } from "./types.ts";

/** The height of a full stroke, over the arm span. */
const STROKES = { standing: 0.4, seated: 0.25 };
/** A player whose strokes in the lesson are lower than this share of their span gets the seated posture. */
const SHORT_STROKE = 0.3;

export interface Host { sim: Sim; stage: Stage; menu: Menu; settings: Settings; skip: () => void; tell: (text: string) => void }

export class VR {
  headset: Headset | undefined;
  readonly board: Board;
  readonly dashboard = new Dashboard(() => this.togglePanel());
  readonly card: LessonCard;
  private readonly pointers = new Pointers();
  private readonly host: Host;
  /** A calibration has been asked for. */
  private calibrating = false;
  private step: number = Step.NoLesson;

  constructor(host: Host) {
    this.host = host;
    this.board = new Board(host.menu);
    this.card = new LessonCard(host.skip);
    host.stage.room.add(this.board, this.pointers);
    host.stage.rig.add(this.dashboard, this.card);
  }

  begin(session: XRSession, space: XRReferenceSpace): void {
    this.headset = new Headset(session, space);
    this.pointers.listen(session);
  }

  end(): void {
    this.headset = undefined;
    this.board.visible = this.dashboard.visible = this.card.visible = this.calibrating = false;
    this.pointers.hide();
  }

  calibrate(): void {
    this.calibrating = true;
    this.board.visible = false;
    this.headset?.unsettle();
  }

  /** Fills in the simulation's frame. It returns false when the game should pause. */
  read(headset: Headset, xrFrame: XRFrame): boolean {
    const { sim, settings } = this.host, { frame, scene } = sim, { board } = this, perched = scene.Mode === Mode.Perched;
    if (!headset.read(xrFrame, perched)) {
      this.pointers.hide();
      return false;
    }
    if (headset.hands.some((hand) => hand.panel)) this.togglePanel();
    if (headset.recentred) board.face(headset.head.position, headset.gaze);
    this.pointers.update(xrFrame, headset.space, [board, this.card, this.dashboard], board.visible);
    this.followLesson(headset);
    if (!board.visible && (this.calibrating || (perched && !settings.arms(headset.grips)))) this.measure(headset);

    // Hands that are busy with the panel leave the wings in a level glide.
    const arms = settings.arms(headset.grips) ?? headset.guess;
    frame.Busy = board.visible || (this.calibrating && !perched);
    frame.Uncalibrated = this.calibrating;
    headset.steer(frame, arms, perched && !frame.Busy);
    frame.Source = frame.Busy ? Source.Keys : Source.Hands;
    Object.assign(frame.Controls, { Flap: false, Pitch: 0, Bank: 0, Tuck: 0 });
    frame.Snap = settings.get("turning") === "snap";
    frame.Back = 0;
    sim.fit(arms.span, Math.max(0.3, arms.span * STROKES[settings.get("posture")]));
    return true;
  }

  /** What the player needs to hear about their arms, if anything. */
  advice(headset: Headset): string {
    const { grips, hands } = headset;
    if (hands.every((hand) => !hand.source)) return "Pick up both controllers, or show your bare hands to the headset.";
    if (hands.some((hand) => !hand.tracked)) return `Keep both ${grips} a little forward, where the headset sees them.`;
    if (this.card.visible) return `To press a button, point at it and ${grips === "hands" ? "pinch" : "pull the trigger"}.`;
    return this.calibrating ? "Hold your arms straight out, palms down, and keep still." : "";
  }

  show(status: string, hint: string, card: Card | undefined, seconds: number): void {
    this.board.update();
    this.dashboard.visible = !this.board.visible;
    this.card.visible = card !== undefined && !this.board.visible;
    this.dashboard.update(status, hint);
    if (card) this.card.update(card, seconds);
  }

  pulse(strength: number, milliseconds: number): void {
    for (const hand of this.headset?.hands ?? []) rumble(hand.source?.gamepad, strength, milliseconds);
  }

  /** Stops waiting for the arms. */
  cancel(): void {
    this.calibrating = false;
  }

  private togglePanel(): void {
    const { board, headset } = this;
    board.visible = !board.visible;
    board.update();
    if (headset) board.face(headset.head.position, headset.gaze);
    if (this.step !== Step.Calibrate) this.cancel();
  }

  private followLesson({ grips }: Headset): void {
    const { sim, settings, menu, tell } = this.host, { Lesson, Stroke } = sim.scene;
    const short = Stroke > 0 && Stroke < SHORT_STROKE * (settings.arms(grips)?.span ?? 0);
    if (this.step === Step.Flap && Lesson.Step === Step.Glide && short && settings.get("posture") !== "seated") {
      menu.cycle("posture");
      tell("Short strokes now give full power. The panel's Posture undoes that.");
    }
    this.step = Lesson.Step;
  }

  private measure(headset: Headset): void {
    const arms = headset.calibrate();
    if (!arms) return;
    this.calibrating = false;
    this.host.settings.set(ARMS[headset.grips], arms);
    this.host.tell(`Calibrated: your arms span ${arms.span.toFixed(2)} m.`);
    this.pulse(0.5, 80);
  }
}
