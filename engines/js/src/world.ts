import type * as api from "../loikka.js";
import { Body } from "./character.js";
import { tripCodes } from "./flat.js";
import { Copyable, Handle } from "./handle.js";
import { nameOf } from "./memory.js";

export class World extends Handle implements api.World {
  advance(): number { return this.core.worldAdvance(this.id); }
  setTick(tick: number): void { this.core.worldSetTick(this.id, tick); }
  follow(state: api.State): void { this.core.worldFollow(this.id, this.core.idOf(state)); }
  put(col: number, row: number, meaning: string): void { this.core.worldPut(this.id, meaning, [{ col, row }]); }
  add(meaning: string, { x, y, width, height }: api.Box): number { return this.core.worldAdd(this.id, meaning, x, y, width, height); }
  remove(thing: number): void { this.core.worldRemove(this.id, thing); }
  drive(thing: number, x: number, y: number): void { this.core.worldDrive(this.id, thing, x, y); }
  body(preset: api.Preset, x: number, y: number): Body { return new Body(this.core, this.core.bodyNew(this.id, this.core.idOf(preset), x, y)); }
  graph(preset: api.Preset): Graph { return new Graph(this.core, this.core.graphNew(this.id, this.core.idOf(preset))); }

  where(thing: number): api.Box & { present: boolean } {
    const { x, y, width, height, present } = this.core.worldWhere(this.id, thing);
    return { x, y, width, height, present: present !== 0 };
  }

  ray(from: api.Point, to: api.Point): ReturnType<api.World["ray"]> {
    const { x, y, normalX, normalY, found, thing } = this.core.worldRay(this.id, from.x, from.y, to.x, to.y);
    return found ? { x, y, normal: { x: normalX, y: normalY }, thing } : undefined;
  }
}

class Graph extends Handle implements api.Graph {
  repair({ x, y, width, height }: api.Box): void { this.core.graphRepair(this.id, x, y, width, height); }
  field(): Field { return new Field(this.core, this.core.fieldNew(this.id)); }
}

class Field extends Copyable implements api.Field {
  goTo(x: number, y: number): void { this.core.fieldGoTo(this.id, x, y); }
  chase(character: api.Character): void { this.core.fieldChase(this.id, this.core.idOf(character)); }
  work(budget = 2000): boolean { return this.core.fieldWork(this.id, budget); }
  route(x: number, y: number): api.Point[] { return this.core.fieldRoute(this.id, x, y); }
  agent(): Agent { return new Agent(this.core, this.core.agentNew()); }
}

class Agent extends Copyable implements api.Agent {
  get trip(): api.Agent["trip"] { return nameOf(tripCodes, this.core.agentTrip(this.id)); }
  steer(field: api.Field, body: api.Body): number { return this.core.agentSteer(this.id, this.core.idOf(field), this.core.idOf(body)); }
}
