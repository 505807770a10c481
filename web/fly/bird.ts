// The flyer: wings of single feathers that follow the hands, and a body for the view from behind.
// It is built at the player's size, with the chest at the origin.

import {
  BufferAttribute, BufferGeometry, Color, ConeGeometry, CylinderGeometry, DoubleSide, Group, InstancedMesh, MathUtils, Mesh,
  MeshBasicMaterial, MeshLambertMaterial, Object3D, Quaternion, SphereGeometry, Vector3,
} from "three";
import type { Hand, Input } from "./types.ts";
import { toQuaternion, toVector, UP } from "./vectors.ts";

/** Wing tip to wing tip, over hand to hand. */
export const SPAN_OVER_ARMS = 1.75;

/** For each preset in turn: flight feathers, the two rows of coverts, and the head. */
const PLUMAGES = [
  ["#23527f", "#3f9fc4", "#f6efe0", "#2f7fae"],
  ["#2b2e38", "#3c4252", "#515a70", "#9096a3"],
  ["#3a2a22", "#6a4630", "#b8622c", "#5a3e2c"],
  ["#a9a9a6", "#35343a", "#2a292e", "#6e6c70"],
  ["#1d3448", "#2f5875", "#e8f0f0", "#1d3448"],
] as const;

const SECONDARIES = 12, PRIMARIES = 10, TAIL = 9;
/** The length of each row of feathers, as a share of the longest. */
const ROWS = [1, 0.6, 0.32] as const;
const PER_WING = (SECONDARIES + PRIMARIES) * ROWS.length;

/** A feather a metre long, pointing along +z, with a ridge for its shaft. */
function feather(): BufferGeometry {
  const outline = [[0, 0.45], [0.25, 0.92], [0.6, 1], [0.85, 0.82], [0.96, 0.48], [1, 0.08]] as const;
  const points: number[] = [], shades: number[] = [], faces: number[] = [];
  outline.forEach(([along, width], i) => {
    for (const side of [-1, 0, 1]) {
      points.push((side * width) / 2, -0.012 * Math.abs(side) - 0.07 * along * along, along);
      const shade = (0.7 + 0.3 * along) * (side === 0 ? 1.15 : 0.85 + 0.1 * side);
      shades.push(shade, shade, shade);
    }
    if (i > 0) for (const k of [3 * i - 3, 3 * i - 2]) faces.push(k, k + 3, k + 1, k + 1, k + 3, k + 4);
  });
  const geometry = new BufferGeometry().setIndex(faces);
  geometry.setAttribute("position", new BufferAttribute(Float32Array.from(points), 3));
  geometry.setAttribute("color", new BufferAttribute(Float32Array.from(shades), 3));
  geometry.computeVertexNormals();
  return geometry;
}

const level = new Quaternion(), wrist = new Quaternion(), grip = new Vector3(), shoulder = new Vector3();
const quill = new Object3D(), AFT = new Vector3(0, 0, 1);

export class Bird extends Group {
  private readonly feathers = new InstancedMesh(feather(), new MeshLambertMaterial({ vertexColors: true, side: DoubleSide }), 2 * PER_WING + TAIL);
  private readonly coat = new MeshLambertMaterial();
  private readonly hood = new MeshLambertMaterial();
  private readonly body = new Group();
  private readonly legs = new Group();

  constructor() {
    super();
    const ball = (x: number, y: number, z: number): SphereGeometry => new SphereGeometry(1, 16, 10).scale(x, y, z);
    const horn = new MeshLambertMaterial({ color: "#e8a830" });
    this.body.add(
      new Mesh(ball(0.135, 0.11, 0.44).translate(0, -0.04, 0.12), this.coat),
      new Mesh(ball(0.095, 0.085, 0.22).translate(0, -0.015, -0.24), this.hood),
      new Mesh(new ConeGeometry(0.04, 0.15, 8).rotateX(-Math.PI / 2).translate(0, -0.02, -0.51), horn),
      this.legs.add(...[-0.07, 0.07].map((x) => new Mesh(new CylinderGeometry(0.016, 0.012, 0.4, 6).translate(x, -0.24, 0.06), horn))),
    );
    this.feathers.frustumCulled = false;
    this.add(this.feathers, this.body);
  }

  /** Colours the bird for the preset at that place in the list. */
  dress(preset: number): void {
    const plumage = PLUMAGES[preset % PLUMAGES.length], colour = new Color();
    for (let i = 0; i < 2 * PER_WING + TAIL; i++) {
      colour.set(plumage[i < 2 * PER_WING ? i % ROWS.length : 0]).multiplyScalar(1 + 0.12 * Math.sin((i % PER_WING) * 2.4));
      this.feathers.setColorAt(i, colour);
    }
    this.feathers.instanceColor!.needsUpdate = true;
    this.coat.color.set(plumage[1]);
    this.hood.color.set(plumage[3]);
  }

  /** Makes it pale, and lets the view through. */
  haunt(): void {
    const mist = new MeshBasicMaterial({ color: "#bff4ff", transparent: true, opacity: 0.35, depthWrite: false, side: DoubleSide, forceSinglePass: true });
    this.traverse((part) => Object.assign(part, part instanceof Mesh && { material: mist }));
  }

  /** Poses the wings. Seen from within, there is nothing else. */
  update(hands: Input, armSpan: number, whole: boolean, perched: boolean): void {
    const spread = this.wing(0, -1, hands.Left, armSpan) + this.wing(PER_WING, 1, hands.Right, armSpan);
    for (let i = 0; i < TAIL; i++) {
      const fan = i / (TAIL - 1) - 0.5;
      quill.position.set(0.1 * fan, 0.01 - 0.02 * Math.abs(fan), 0.4);
      quill.quaternion.setFromAxisAngle(UP, fan * (0.2 + 0.3 * spread));
      this.lay(2 * PER_WING + i, 0.11, 0.5);
    }
    this.body.visible = whole;
    this.legs.visible = perched;
    this.feathers.count = 2 * PER_WING + (whole ? TAIL : 0);
    this.feathers.instanceMatrix.needsUpdate = true;
  }

  /** Lays one wing's feathers from the shoulder through the hand, and returns how far it is spread. */
  private wing(first: number, side: number, hand: Hand, armSpan: number): number {
    toVector(hand.Position, grip);
    toQuaternion(hand.Rotation, wrist);
    shoulder.set(0.08 * side, 0.02, 0.04);
    const size = armSpan / 1.5, spread = MathUtils.smoothstep(Math.hypot(grip.x, grip.z) / (armSpan / 2), 0.15, 0.9);
    level.setFromAxisAngle(AFT, Math.atan2(side * (grip.y - shoulder.y), Math.max(side * grip.x, 0.2)));
    for (let i = 0; i < SECONDARIES + PRIMARIES; i++) {
      const inner = Math.min(i / SECONDARIES, 1), outer = Math.max(0, (i - SECONDARIES + 1) / PRIMARIES);
      ROWS.forEach((share, row) => {
        quill.position.lerpVectors(shoulder, grip, inner);
        quill.quaternion.slerpQuaternions(level, wrist, inner);
        quill.translateX(side * 0.12 * outer * spread * size).translateZ(-0.06 * inner - 0.01 * row).translateY(0.012 * row);
        quill.rotateY(side * (0.2 * inner + 1.3 * outer) * spread).rotateX(-0.1 * outer).rotateZ(side * 0.14);
        const length = 0.44 + 0.17 * Math.sin(2.5 * outer);
        this.lay(first + i * ROWS.length + row, (0.105 - 0.02 * outer) * size, length * share * size);
      });
    }
    return spread;
  }

  private lay(index: number, width: number, length: number): void {
    quill.scale.set(width, length, length);
    quill.updateMatrix();
    this.feathers.setMatrixAt(index, quill.matrix);
  }
}
