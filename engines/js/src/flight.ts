import type * as api from "../loikka.js";
import { modeCodes, wingCodes } from "./flat.js";
import { Handle, Saveable } from "./handle.js";
import { codeOf, nameOf } from "./memory.js";
import type { Flight, Hand, WingName } from "./records.js";

export class Bird extends Handle implements api.Bird {
  get(key: string): number { return this.core.birdGet(this.id, key); }

  set(changes: Record<string, number>): this {
    for (const [key, value] of Object.entries(changes)) this.core.birdSet(this.id, key, value);
    return this;
  }
}

export class Sky extends Handle implements api.Sky {
  flyer(bird: api.Bird, { x, y, z }: api.Vector, heading = 0): Flyer {
    return new Flyer(this.core, this.core.flyerNew(this.id, this.core.idOf(bird), x, y, z, heading));
  }
}

const zero = { x: 0, y: 0, z: 0, w: 0 };

function flatten(hand: api.Hand): Hand {
  const [at, q] = [hand?.position ?? zero, hand?.orientation ?? zero];
  return { x: at.x, y: at.y, z: at.z, qx: q.x, qy: q.y, qz: q.z, qw: q.w, lost: hand ? 0 : 1 };
}

class Flyer extends Saveable implements api.Flyer {
  private readonly view: Flight = this.core.flyerView(this.id);

  get position(): api.Vector { return { x: this.view.x, y: this.view.y, z: this.view.z }; }
  get velocity(): api.Vector { return { x: this.view.vx, y: this.view.vy, z: this.view.vz }; }
  get attitude(): api.Quaternion { return { x: this.view.qx, y: this.view.qy, z: this.view.qz, w: this.view.qw }; }
  get heading(): number { return this.view.heading; }
  get impact(): number { return this.view.impact; }
  get stall(): number { return this.view.stall; }
  get mode(): api.Flyer["mode"] { return nameOf(modeCodes, this.view.mode); }

  did(event: WingName): boolean { return (this.view.events & codeOf(wingCodes, event)) !== 0; }

  step(left: api.Hand, right: api.Hand): this {
    this.core.flyerStep(this.id, flatten(left), flatten(right), this.view);
    return this;
  }

  advance(seconds: number, left: api.Hand, right: api.Hand): this {
    this.core.flyerAdvance(this.id, seconds, flatten(left), flatten(right), this.view);
    return this;
  }

  teleport({ x, y, z }: api.Vector): void {
    this.core.flyerTeleport(this.id, x, y, z);
    this.refresh();
  }

  turn(degrees: number): void {
    this.core.flyerTurn(this.id, degrees);
    this.refresh();
  }

  protected override refresh(): void {
    this.core.flyerView(this.id, this.view);
  }
}
