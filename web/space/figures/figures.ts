// Draws all of a 3D scene that is not its level.

import { type Camera, Frustum, Group, Matrix4, Vector3 } from "three";
import type { Burst, Item } from "../../scene/format";
import type { Scene } from "../../scene/scene";
import { isOf, positionOf } from "../../scene/spatial";
import type { Sprite } from "../../sprites/sprite";
import type { SpriteStore } from "../../sprites/store";
import type { LocateAsset } from "../../stage/pictures";
import { Bodies } from "./bodies";
import { type Card, Cards } from "./cards";
import { Labels } from "./labels";
import { ModelStore } from "./model-store";
import { type Light, type Moment, rgbaOf } from "./moment";
import { Particles } from "./particles";
import { ballCard, beamCards, labelCard } from "./shape-cards";
import { spriteCard } from "./sprite-cards";

interface Showing {
  /** With 0, a tick counts as a second. */
  tickRate: number;
  /** The id of an item that is not drawn, though it still shines. */
  hidden?: string | undefined;
}

export class Figures {
  readonly view = new Group();
  /** Those of the scene on show. */
  lights: readonly Light[] = [];
  private readonly models: ModelStore;
  private readonly bodies: Bodies;
  private readonly cards = new Cards();
  private readonly labels = new Labels();
  private readonly particles = new Particles();
  private readonly awaitedSprites = new Set<string>();

  /** `onLoad` hears that there is more to show. */
  constructor(
    locateAsset: LocateAsset,
    private readonly sprites: SpriteStore,
    private readonly onLoad: () => void,
  ) {
    this.models = new ModelStore(locateAsset, onLoad);
    this.bodies = new Bodies(this.models);
    this.view.add(this.models.view, this.cards.view, this.particles.view);
  }

  get loading(): boolean {
    return this.models.loading || this.awaitedSprites.size > 0;
  }

  /** The camera has been aimed already. */
  show(
    scene: Scene,
    tick: number,
    camera: Camera,
    lightAt: Moment["lightAt"],
    { tickRate, hidden }: Showing,
  ): void {
    const tickSeconds = 1 / (tickRate || 1);
    const items = scene.items.filter(({ hud }) => !hud);
    this.lights = items.flatMap(lightOf);
    const { assets } = scene;
    const moment = {
      ...outlookOf(camera),
      assets,
      seconds: tick * tickSeconds,
      tickSeconds,
      lightAt,
      lights: this.lights,
    };
    const seen = farthestFirst(
      items.filter((item) => !isOf(item, hidden) && item.opacity !== 0),
      moment.eye,
    );
    this.models.follow(assets);
    this.bodies.show(
      seen.filter(({ type, shape }) => type === "model" || shape === "rect"),
      moment,
    );
    this.labels.sweep();
    this.cards.show(seen.flatMap((item) => this.cardsOf(item, moment)));
    this.particles.show(tick, tickSeconds);
  }

  burst(burst: Burst, tick: number): void {
    this.particles.add(burst, tick);
  }

  clearBursts(): void {
    this.particles.clear();
  }

  destroy(): void {
    this.view.removeFromParent();
    this.models.destroy();
    this.cards.destroy();
    this.particles.destroy();
  }

  private cardsOf(item: Item, moment: Moment): Card | Card[] {
    if (item.shape === "line") return beamCards(item, moment);
    if (item.shape === "circle") return ballCard(item, moment);
    if (item.text) return labelCard(item, this.labels.imageOf(item.text), moment);
    const sprite = item.type === "sprite" && this.spriteOf(item.asset ?? "", moment);
    return sprite ? spriteCard(item, sprite, moment) : [];
  }

  private spriteOf(name: string, { assets }: Moment): Sprite | undefined {
    const asset = assets.get(name) ?? { kind: "sprite", name, media: [] };
    const sprite = this.sprites.peek(asset);
    if (!sprite && !this.awaitedSprites.has(name)) {
      this.awaitedSprites.add(name);
      this.sprites.load(asset).then(() => {
        this.awaitedSprites.delete(name);
        this.onLoad();
      });
    }
    return sprite;
  }
}

function lightOf(item: Item): Light[] {
  const radius = item.type === "light" ? item.radius : item.light;
  if (!radius) return [];
  const [red, green, blue, alpha] = rgbaOf(item);
  return [
    { position: positionOf(item), radius, color: [red * alpha, green * alpha, blue * alpha] },
  ];
}

function outlookOf({ matrixWorld, matrixWorldInverse, projectionMatrix }: Camera) {
  const seeing = new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse);
  return {
    eye: new Vector3().setFromMatrixPosition(matrixWorld),
    right: new Vector3().setFromMatrixColumn(matrixWorld, 0),
    up: new Vector3().setFromMatrixColumn(matrixWorld, 1),
    frustum: new Frustum().setFromProjectionMatrix(seeing),
  };
}

function farthestFirst(items: readonly Item[], eye: Vector3): Item[] {
  return items
    .map((item) => ({ item, gap: new Vector3(...positionOf(item)).distanceToSquared(eye) }))
    .sort((one, other) => other.gap - one.gap)
    .map(({ item }) => item);
}
