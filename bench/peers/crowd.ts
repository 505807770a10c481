import type { Rules, Timing, Vec, Workload } from "./job.ts";

/** A character. x and y are its middle. */
export interface Body {
  x: number;
  y: number;
  vy: number;
  grounded: boolean;
}

/** Moves a body by an offset, with collision, and stops its rise or fall where that ends. */
export type Mover = (body: Body, dx: number, dy: number) => void;

export function spawn(rules: Rules, feet: Vec): Body {
  return { x: feet.X, y: feet.Y - rules.Size.Y / 2, vy: 0, grounded: false };
}

export function feet(rules: Rules, body: Body): Vec {
  return { X: body.x, Y: body.y + rules.Size.Y / 2 };
}

/** The peers start this far above the floor, as they keep a gap around a body. */
const clearance = 0.02;

const warmUpTicks = 60;
const warmUpMicroseconds = 500_000;

/** Times a run that returns where the feet end, after the JIT has had a while to settle. */
export function timeRun(load: Workload, run: (ticks: string[]) => Vec[]): Timing {
  for (const cold = process.cpuUsage(); process.cpuUsage(cold).user < warmUpMicroseconds; ) run(load.Keys.slice(0, warmUpTicks));
  const [began, used] = [performance.now(), process.cpuUsage()];
  const ends = run(load.Keys);
  const { user, system } = process.cpuUsage(used);
  const steps = load.Keys.length * ends.length;
  return { Nanoseconds: ((performance.now() - began) * 1e6) / steps, CPU: ((user + system) * 1e3) / steps, Ends: ends };
}

/** Runs the workload with the floor's rules of motion. */
export function time(rules: Rules, load: Workload, move: Mover): Timing {
  return timeRun(load, (ticks) => {
    const crowd = load.Starts.map((start) => spawn(rules, { X: start.X, Y: start.Y - clearance }));
    for (const keys of ticks) {
      for (let i = 0; i < crowd.length; i++) {
        const body = crowd[i];
        const held = keys.charCodeAt(i);
        if (body.grounded && held & 4) body.vy = -rules.Jump;
        body.vy = Math.min(body.vy + rules.Gravity / rules.Rate, rules.Fall);
        move(body, (((held & 3) - 1) * rules.Run) / rules.Rate, body.vy / rules.Rate);
      }
    }
    return crowd.map((body) => feet(rules, body));
  });
}
