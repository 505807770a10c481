import type * as api from "../loikka.js";
import { eventCodes, poseCodes, sideCodes } from "./flat.js";
import { lines, pack, Saveable } from "./handle.js";
import { codeOf, nameOf } from "./memory.js";
import type { View } from "./records.js";

export class Character extends Saveable implements api.Character {
  readonly view: View = this.core.characterView(this.id);

  get x(): number { return this.view.x; }
  get y(): number { return this.view.y; }
  get vx(): number { return this.view.vx; }
  get vy(): number { return this.view.vy; }
  get grounded(): boolean { return this.view.grounded !== 0; }
  get facing(): number { return this.view.facing; }
  get impact(): number { return this.view.impact; }
  get pose(): api.Pose { return nameOf(poseCodes, this.core.characterPose(this.id)); }
  get bounds(): api.Box { return this.core.characterBounds(this.id); }
  get groundNormal(): api.Point { return this.core.characterNormal(this.id); }
  get events(): api.EventName[] { return (Object.keys(eventCodes) as api.EventName[]).filter((event) => this.did(event)); }

  did(event: api.EventName): boolean {
    return (this.view.events & codeOf(eventCodes, event)) !== 0;
  }

  contacts(): api.Contact[] {
    const tags = this.core.characterContactTags(this.id).split("\n");
    return this.core.characterContacts(this.id).map((contact, i) => ({ ...contact, side: nameOf(sideCodes, contact.side), tag: tags[i] }));
  }

  teleport(x: number, y: number): void {
    this.core.characterTeleport(this.id, x, y);
    this.refresh();
  }

  setVelocity(x: number, y: number): void {
    this.core.characterSetVelocity(this.id, x, y);
    this.refresh();
  }

  knock(x: number, y: number, seconds: number): void {
    this.core.characterKnock(this.id, x, y, seconds);
    this.refresh();
  }

  refill(): void {
    this.core.characterRefill(this.id);
  }

  protected override refresh(): void {
    this.core.characterView(this.id, this.view);
  }
}

export class Body extends Character implements api.Body {
  step(input?: api.Input): this {
    this.core.bodyStep(this.id, pack(input), this.view);
    return this;
  }

  setPreset(preset: api.Preset): void {
    this.core.bodySetPreset(this.id, this.core.idOf(preset));
  }

  touches(): string[] {
    return this.did("touched") ? lines(this.core.bodyTouches(this.id)) : [];
  }
}
