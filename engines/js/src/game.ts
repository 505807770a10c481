import type * as api from "../loikka.js";
import { Character } from "./character.js";
import { askCodes, happeningCodes, outcomeCodes, verdictCodes } from "./flat.js";
import { Core, Handle, lines, pack } from "./handle.js";
import { codeOf, nameOf } from "./memory.js";
import { World } from "./world.js";

export class Level extends Handle implements api.Level {
  readonly grid = this.core.levelGrid(this.id);

  at(col: number, row: number): string { return this.core.levelCell(this.id, col, row); }
  put(col: number, row: number, meaning: string): void { this.core.levelPut(this.id, meaning, [{ col, row }]); }
  place(meaning: string, { x, y, width, height }: api.Box): void { this.core.levelPlace(this.id, meaning, x, y, width, height); }
}

export class Game extends Handle implements api.Game {
  get tickRate(): number { return this.core.gameTickRate(this.id); }
  get warnings(): string[] { return lines(this.core.gameWarnings(this.id)); }

  start(): State { return new State(this.core, this.core.gameStart(this.id)); }
  level(): Level { return new Level(this.core, this.core.gameLevel(this.id)); }
  world(): World { return new World(this.core, this.core.gameWorld(this.id)); }

  step(state: api.State, input?: api.Input): api.State {
    this.core.gameStep(this.id, this.core.idOf(state), pack(input), (state as State).view);
    return state;
  }

  /** A search takes much memory, which a module never gives back. So each has a module of its own, and the game goes there as a replay. */
  async solve({ ask = [], slack = 0, budget = 0 }: Parameters<api.Game["solve"]>[0] = {}): Promise<api.Solution> {
    const asked = ask.reduce((bits, name) => bits | codeOf(askCodes, name), 0);
    const start = this.start();
    const replay = start.record([]);
    const file = replay.save();
    start.free();
    replay.free();
    const solver = await Core.start(await this.core.solver(), this.core.solver);
    const id = solver.solve(solver.replayGame(solver.replayParse("game", file)), asked, slack, budget);
    return {
      verdict: nameOf(verdictCodes, solver.solutionVerdict(id)),
      text: solver.solutionText(id),
      inputs: solver.solutionInputs(id),
      path: solver.solutionPath(id),
      blocked: solver.solutionBlocked(id),
    };
  }
}

class State extends Character implements api.State {
  get outcome(): api.Outcome { return nameOf(outcomeCodes, this.view.outcome); }
  get dead(): boolean { return this.outcome !== "playing" && this.outcome !== "finished"; }
  get tick(): number { return this.core.stateTick(this.id); }
  get bonuses(): number { return this.core.stateBonuses(this.id); }

  has(name: string): boolean { return this.core.stateHas(this.id, name); }
  at(col: number, row: number): string { return this.core.stateCell(this.id, col, row); }
  shots(): api.Box[] { return this.core.stateShots(this.id); }
  record(inputs: ArrayLike<api.Input>): Replay { return new Replay(this.core, this.core.replayRecord(this.id, Array.from(inputs, pack))); }

  respawn(): void {
    this.core.stateRespawn(this.id);
    this.refresh();
  }

  things(): ReturnType<api.State["things"]> {
    const meanings = lines(this.core.stateMeanings(this.id));
    return this.core.stateThings(this.id).map((thing, i) => ({ ...thing, is: meanings[i], present: thing.present !== 0, shaking: thing.shaking !== 0 }));
  }

  changes(): ReturnType<api.State["changes"]> {
    return this.core.stateChanges(this.id).map((change) => ({ ...change, what: nameOf(happeningCodes, change.what) }));
  }
}

export class Replay extends Handle implements api.Replay {
  get inputs(): number[] { return this.core.replayInputs(this.id); }

  game(): Game { return new Game(this.core, this.core.replayGame(this.id)); }
  start(): api.State { return new State(this.core, this.core.replayStart(this.id)); }
  check(): number { return this.core.replayCheck(this.id); }
  save(): Uint8Array { return this.core.save(this.id); }
}
