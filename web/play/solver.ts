// Solves the open levels in a worker, and again whenever they or the parameters change.

import { messageOf } from "./dom";
import type { Level, Params, Verdict } from "./protocol";
import type { RemoteSim } from "./remote";
import type { Entry, Workspace } from "./workspace";

/** Milliseconds of quiet before the work begins, so that a dragged slider does not start it over and over. */
const QUIET = 150;

interface Question {
  level: Level;
  params: Params;
  reach: boolean;
}

export class Solver {
  onVerdict: (entry: Entry) => void = () => undefined;
  private readonly answers = new WeakMap<Entry, [Question, Verdict]>();
  private wantsReach = false;
  private running?: [Entry, Question];
  private timer?: number;

  constructor(
    private readonly work: Workspace,
    private readonly remote: RemoteSim,
  ) {
    work.on(["params", "list", "level", "current"], () => this.soon());
    this.soon();
  }

  /** The verdict on a level as it is now, if there is one yet. */
  verdict(entry: Entry): Verdict | undefined {
    const [question, verdict] = this.answers.get(entry) ?? [];
    return question?.level === entry.level && question.params === this.work.paramsFor(entry) ? verdict : undefined;
  }

  /** Asks for the current level's reachable area too. */
  wantReach(wanted: boolean): void {
    this.wantsReach = wanted;
    this.soon();
  }

  private soon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.run(), QUIET);
  }

  private next(): [Entry, Question] | undefined {
    const { current, entries } = this.work;
    const lacksReach = this.wantsReach && !this.answers.get(current)?.[0].reach;
    const entry = lacksReach ? current : [current, ...entries].find((other) => !this.verdict(other));
    return entry && [entry, { level: entry.level, params: this.work.paramsFor(entry), reach: this.wantsReach && entry === current }];
  }

  private async run(): Promise<void> {
    const job = this.next();
    if (!job) return;
    const [entry, question] = job;
    if (this.running) {
      const [busyEntry, { level, params, reach }] = this.running;
      if (busyEntry === entry && level === question.level && params === question.params && reach === question.reach) return;
      this.remote.stop();
    }
    this.running = job;
    const verdict = await this.remote.call("solve", question).catch(
      (error: unknown): Verdict => ({ verdict: "undecided", grounds: messageOf(error), route: [], path: [], blocked: [], reach: [] }),
    );
    if (this.running !== job) return;
    this.running = undefined;
    this.answers.set(entry, [question, verdict]);
    this.onVerdict(entry);
    await this.run();
  }
}
