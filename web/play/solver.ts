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
  effort: number;
}

const noVerdict = (verdict: string, grounds: string): Verdict => ({ verdict, grounds, route: [], path: [], blocked: [], reach: [] });

export class Solver {
  /** Each is told of every new verdict. */
  readonly listeners: ((entry: Entry) => void)[] = [];
  private readonly answers = new WeakMap<Entry, [Question, Verdict]>();
  private readonly harder = new WeakMap<Entry, Question>();
  private wantsReach = false;
  private running?: [Entry, Question];
  private timer?: number;

  constructor(
    private readonly work: Workspace,
    private readonly remote: RemoteSim,
  ) {
    work.on(["params", "feel", "list", "level", "current"], () => this.soon());
    this.soon();
  }

  /** The verdict on a level as it is now, if there is one yet. */
  verdict(entry: Entry): Verdict | undefined {
    if (entry.question && entry.level === entry.original) return noVerdict("unclear", entry.question);
    const [question, verdict] = this.answers.get(entry) ?? [];
    return question && this.isAbout(entry, question) && question.effort >= this.effortFor(entry) ? verdict : undefined;
  }

  private isAbout(entry: Entry, { level, params }: Question): boolean {
    return level === entry.level && params === this.work.paramsFor(entry);
  }

  private effortFor(entry: Entry): number {
    const harder = this.harder.get(entry);
    return harder && this.isAbout(entry, harder) ? harder.effort : 0;
  }

  /** Solves a level again with a larger budget, which holds until it or its feel changes. */
  tryHarder(entry: Entry): void {
    this.harder.set(entry, { ...this.questionOf(entry), effort: this.effortFor(entry) + 1 });
    this.soon();
  }

  private questionOf(entry: Entry): Question {
    return { level: entry.level, params: this.work.paramsFor(entry), reach: this.wantsReach && entry === this.work.current, effort: this.effortFor(entry) };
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
    return entry && [entry, this.questionOf(entry)];
  }

  private async run(): Promise<void> {
    const job = this.next();
    if (!job) return;
    const [entry, question] = job;
    if (this.running) {
      const [busyEntry, busy] = this.running;
      if (busyEntry === entry && this.isAbout(entry, busy) && busy.reach === question.reach && busy.effort === question.effort) return;
      this.remote.stop();
    }
    this.running = job;
    const verdict = await this.remote.call("solve", question).catch((error: unknown) => noVerdict("undecided", messageOf(error)));
    if (this.running !== job) return;
    this.running = undefined;
    this.answers.set(entry, [question, verdict]);
    for (const listener of this.listeners) listener(entry);
    await this.run();
  }
}
