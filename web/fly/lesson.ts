// The words of the lesson. internal/app/fly decides when each step is done.

import { type Device, Mode, type Scene, Step } from "./types.ts";

export interface Card { step: number; title: string; text: string; progress: number }

/** How each thing is done, with each kind of device. */
const ARMS = {
  flap: "With your arms out, swing both up, and then firmly down, like a bird.",
  glide: "Stop flapping, and hold your arms out, level.",
  left: "Lower your left arm and raise your right, like an aeroplane.",
  right: "Lower your right arm and raise your left.",
  down: "Roll your wrists a little forward to go down, and level them just before you touch.",
};
const HOW: Record<Device, typeof ARMS> = {
  controllers: ARMS,
  hands: ARMS,
  keys: { flap: "Hold Space to flap.", glide: "Let go of Space.", left: "Hold A or ←.", right: "Hold D or →.", down: "Hold W or ↑ to go down, and let go just before you touch." },
  gamepad: {
    flap: "Hold A, or the right trigger, to flap.", glide: "Let go of the buttons.", left: "Push the left stick left.", right: "Push the left stick right.",
    down: "Push the left stick forward to go down, and let go just before you touch.",
  },
  touch: {
    flap: "Hold the Flap button.", glide: "Lift your finger from Flap.", left: "Drag left on the picture.", right: "Drag right on the picture.",
    down: "Drag up on the picture to go down, and let go just before you touch.",
  },
};

export const howToFlap = (device: Device): string => HOW[device].flap;

/** stillness is how far calibration has come. */
export function lessonCard({ Lesson, Mode: mode }: Scene, device: Device, rings: number, stillness: number): Card | undefined {
  const how = HOW[device], step = Lesson.Step, inVR = how === ARMS;
  const words = ({
    [Step.Calibrate]: ["Spread your wings", `Sit or stand, with room around you. Hold your arms straight out, ${device === "hands" ? "hands flat and " : ""}palms down, and keep still.`],
    [Step.Flap]: ["Flap", `${how.flap} Keep going, and you will climb.`],
    [Step.Glide]: ["Glide", `${how.glide} Your wings carry you.`],
    [Step.TurnLeft]: ["Turn left", how.left],
    [Step.TurnRight]: ["Turn right", how.right],
    [Step.Land]: ["Land", `${how.down} Any level ground, roof or water will do.`],
    [Step.Landed]: ["Well landed", "Now back to the perch, for the rings."],
    [Step.Rings]: ["The rings", `Fly through the gold ring, under the beam. Then the next turns gold. All ${rings} make a lap, timed from take-off.`],
  } as Record<number, [string, string] | undefined>)[step];
  if (!words || (step === Step.Calibrate && !inVR)) return undefined;
  const grounded = mode === Mode.Perched && step >= Step.Glide && step <= Step.Land;
  // The pause after landing has no number, and only VR calibrates.
  const number = step - Number(step >= Step.Landed) - Number(!inVR), of = inVR ? 7 : 6;
  return {
    step: grounded ? Step.Flap : step, title: `${number} of ${of}: ${words[0]}`, text: grounded ? `Take off again first. ${how.flap}` : words[1],
    progress: step === Step.Calibrate ? stillness : Lesson.Progress,
  };
}
