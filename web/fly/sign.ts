import { CanvasTexture, Mesh, MeshBasicMaterial, PlaneGeometry, type Ray, SRGBColorSpace } from "three";

export const INK = "#f3f1ea", GOLD = "#ffb836";

/** Where a ray meets a sign's plane, in its pixels; how far away, in metres; and whether that is on the sign. */
export interface Spot { x: number; y: number; reach: number; over: boolean }

/** A part of a sign that can be pressed, and then dragged along. */
export interface Target {
  label: string;
  box: [x: number, y: number, width: number, height: number];
  press: (x: number) => void;
  drag?: (x: number) => void;
}

/** A canvas that hangs in the scene, over everything else. A headset shows no HTML. */
export class Sign extends Mesh<PlaneGeometry, MeshBasicMaterial> {
  targets: Target[] = [];
  /** The label of the target under a beam. */
  pointed: string | undefined;
  protected readonly pen: CanvasRenderingContext2D;
  private dragged: Target | undefined;
  private drawn: string | undefined;

  constructor(width: number, height: number, metresWide: number) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
    super(new PlaneGeometry(metresWide, (metresWide * height) / width), new MeshBasicMaterial({ map, transparent: true, depthTest: false, fog: false }));
    this.pen = canvas.getContext("2d")!;
    this.renderOrder = 6;
    this.visible = false;
  }

  /** Takes a ray in the sign's own axes. */
  spot({ origin, direction }: Ray): Spot | undefined {
    const { width, height } = this.pen.canvas, reach = -origin.z / direction.z, perMetre = width / this.geometry.parameters.width;
    if (!(reach > 0 && Number.isFinite(reach))) return undefined;
    const x = width / 2 + (origin.x + reach * direction.x) * perMetre, y = height / 2 - (origin.y + reach * direction.y) * perMetre;
    return { x, y, reach, over: x > 0 && x < width && y > 0 && y < height };
  }

  /** Starts a frame's pointing. */
  unpoint(dragging: boolean): void {
    if (!dragging || !this.visible) this.dragged = undefined;
    this.pointed = this.dragged?.label;
  }

  /** Returns whether something was pressed. */
  point({ x, y }: Spot, pressed: boolean): boolean {
    const target = this.targets.find(({ box }) => x >= box[0] && y >= box[1] && x < box[0] + box[2] && y < box[1] + box[3]);
    if (!target || (this.dragged && !pressed)) return false;
    this.pointed = target.label;
    if (!pressed) return false;
    this.dragged = target;
    target.press(x);
    return true;
  }

  drag({ x }: Spot): void {
    this.dragged?.drag?.(x);
  }

  /** Starts a new picture, and returns true; unless the last was of the same things. */
  protected redraw(...things: unknown[]): boolean {
    const picture = JSON.stringify([this.pointed, things]);
    if (picture === this.drawn) return false;
    this.drawn = picture;
    this.pen.clearRect(0, 0, this.pen.canvas.width, this.pen.canvas.height);
    this.material.map!.needsUpdate = true;
    return true;
  }

  protected slab(colour: string, x: number, y: number, width: number, height: number): void {
    this.pen.fillStyle = colour;
    this.pen.beginPath();
    this.pen.roundRect(x, y, width, height, Math.min(18, height / 2));
    this.pen.fill();
  }

  protected write(text: string, x: number, y: number, textAlign: CanvasTextAlign, colour = INK, size = 30): void {
    Object.assign(this.pen, { font: `500 ${size}px system-ui, sans-serif`, textAlign, textBaseline: "middle", fillStyle: colour });
    this.pen.fillText(text, x, y, this.pen.canvas.width - 40);
  }

  /** Writes lines no wider than that, from a top left corner. */
  protected paragraph(text: string, x: number, y: number, width: number, size: number): void {
    this.pen.font = `500 ${size}px system-ui, sans-serif`;
    const lines = [""];
    for (const word of text.split(" ")) {
      if (this.pen.measureText(lines.at(-1) + word).width > width) lines.push("");
      lines[lines.length - 1] += word + " ";
    }
    lines.forEach((line, i) => this.write(line, x, y + (i + 0.5) * size * 1.25, "left", INK, size));
  }

  protected button({ label, box: [x, y, width, height] }: Target): void {
    const lit = label === this.pointed;
    this.slab(lit ? GOLD : "#3a4356ee", x + 3, y + 3, width - 6, height - 6);
    this.write(label, x + width / 2, y + height / 2, "center", lit ? "#141a26" : INK);
  }
}
