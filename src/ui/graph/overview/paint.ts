import type { App } from "../../../app/app";
import { beliefOf } from "../../../world";
import { realityOf } from "../../scenarios/truth/reality";
import { FACT_TONES, lookOf } from "../../widgets/FreshnessRing";
import { SKILL_LOOKS } from "../../widgets/skill-looks";
import { onThemeChange } from "../../widgets/theme-change";
import type { Tone } from "../../widgets/tone";
import { currentScene, onSceneChange, type Scene, statusIn } from "../canvas/scene";
import { type DiagramNode, isFamilyNode } from "../diagram/diagram";
import { RING_SIZE } from "../diagram/node-sizes";
import type { Board } from "../layout/board";
import { type Box, boxBetween, centreOf, overlaps, type PlacedNode, type Point } from "../layout/geometry";
import { usePicked } from "../navigation/selection";

const TOKENS = ["accent", "good", "warn", "bad", "info", "conflict"].flatMap((tone) => [tone, `${tone}-soft`]);
/** In pixels: from this width, a card has room for words. */
const WORDS_FROM = 40;
const LEAST_SIZE = 2;
/** More lines than this are a grey wash, and slow to draw. The shortest are kept. */
const MOST_EDGES = 4000;

interface Look {
  tone: Tone;
  word: string;
}

export function lookIn(scene: Scene, { kind, name }: DiagramNode): Look {
  if (isFamilyNode({ kind, name })) return { tone: "neutral", word: "family" };
  if (kind === "fact" && scene.isLive) {
    const belief = beliefOf(scene.project, scene.world, name);
    const reality = realityOf(scene.project, scene.truth, name, belief);
    if (reality?.standing === "wrong") return { tone: "bad", word: `really ${reality.really}` };
    const look = lookOf(belief);
    return { tone: FACT_TONES[look], word: look === "value" ? "known" : look };
  }
  const status = kind === "skill" ? statusIn(scene, name) : undefined;
  return status ? { tone: SKILL_LOOKS[status].tone, word: SKILL_LOOKS[status].label } : { tone: "neutral", word: "" };
}

/** A part of the board, drawn on a 2D canvas at one scale. */
export class Painting {
  readonly #app: App;
  readonly #context: CanvasRenderingContext2D | null;
  readonly #colours: Record<string, string>;
  readonly #font: string;
  readonly #nodes: readonly PlacedNode[];
  readonly #painted: string[] = [];
  readonly area: Box;
  readonly scale: number;

  constructor(app: App, canvas: HTMLCanvasElement, board: Board, area: Box, scale: number, hasEdges: boolean) {
    this.#app = app;
    [this.area, this.scale] = [area, scale];
    const [width, height] = [Math.ceil(area.width * scale), Math.ceil(area.height * scale)];
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    const style = getComputedStyle(canvas);
    const names = [...TOKENS, "ink", "edge", "raised"];
    this.#colours = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    this.#font = `10px ${style.fontFamily}`;
    this.#nodes = board.boxes.within(area);
    this.#context = canvas.getContext("2d");
    this.#context?.scale(devicePixelRatio, devicePixelRatio);
    if (hasEdges) this.#paintEdges(board);
    this.refresh();
  }

  /** Paints over the nodes whose look has changed, and no others. */
  refresh(): void {
    const [scene, { ids }] = [currentScene(this.#app), usePicked.of(this.#app).getState()];
    this.#nodes.forEach((box, index) => {
      const look = lookIn(scene, box.node);
      const isPicked = ids.has(box.node.id);
      const signature = isPicked ? `${look.word}!` : look.word;
      if (this.#painted[index] !== signature) this.#paintNode(box, look, isPicked);
      this.#painted[index] = signature;
    });
  }

  #toCanvas({ x, y }: Point): [number, number] {
    return [Math.round((x - this.area.x) * this.scale), Math.round((y - this.area.y) * this.scale)];
  }

  #paintEdges({ diagram, placed }: Board): void {
    const context = this.#context;
    if (!context) return;
    const anchorOf = (id: string): Point => {
      const box = placed.get(id) as PlacedNode;
      return { x: centreOf(box).x, y: box.y + box.node.anchorY };
    };
    const lines = diagram.edges
      .map(({ source, target }) => ({ from: anchorOf(source), to: anchorOf(target) }))
      .map((line) => ({ ...line, box: boxBetween(line.from, line.to) }))
      .filter(({ box }) => overlaps(box, this.area))
      .sort((a, b) => a.box.width + a.box.height - b.box.width - b.box.height)
      .slice(0, MOST_EDGES);
    Object.assign(context, { strokeStyle: this.#colours.edge, lineWidth: 1 / devicePixelRatio });
    context.globalAlpha = lines.length > 500 ? 0.22 : 0.6;
    for (const { from, to } of lines) {
      context.beginPath();
      context.moveTo(...this.#toCanvas(from));
      context.lineTo(...this.#toCanvas(to));
      context.stroke();
    }
    context.globalAlpha = 1;
  }

  #paintNode(box: PlacedNode, { tone, word }: Look, isPicked: boolean): void {
    const context = this.#context;
    if (!context) return;
    const fill = (colour: string, ...rectangle: [number, number, number, number]): void => {
      context.fillStyle = this.#colours[colour] ?? "";
      context.fillRect(...rectangle);
    };
    const colour = isPicked ? "ink" : tone === "neutral" ? "edge" : tone;
    const isSkill = box.node.kind === "skill";
    const [x, y] = this.#toCanvas(isSkill ? box : { x: centreOf(box).x - RING_SIZE / 2, y: box.y });
    const sized = (length: number): number =>
      Math.max(LEAST_SIZE, Math.round((isSkill ? length : RING_SIZE) * this.scale));
    const [width, height] = [sized(box.width), sized(box.height)];
    if (!isSkill && width > 4) {
      context.fillStyle = this.#colours[colour] ?? "";
      context.beginPath();
      context.arc(x + width / 2, y + width / 2, width / 2, 0, 2 * Math.PI);
      context.fill();
      return;
    }
    fill(colour, x, y, width, height);
    if (width < WORDS_FROM) return;
    const border = isPicked ? 2 : 1;
    fill(
      tone === "neutral" ? "raised" : `${tone}-soft`,
      x + border,
      y + border,
      width - 2 * border,
      height - 2 * border,
    );
    context.fillStyle = this.#colours.ink ?? "";
    context.font = this.#font;
    [box.node.label, word].slice(0, Math.floor((height - 2) / 11)).forEach((text, line) => {
      let shown = text.slice(0, 24);
      while (shown.length > 1 && context.measureText(shown).width > width - 6) shown = `${shown.slice(0, -2)}…`;
      context.fillText(shown, x + 3, y + 11 * (line + 1));
    });
  }
}

/** Calls `refresh` at most once a frame when a look may have changed, and `repaint` when the theme has. */
export function watchLooks(app: App, refresh: () => void, repaint: () => void): () => void {
  let request: number | undefined;
  const soon = (): void => {
    request ??= requestAnimationFrame(() => {
      request = undefined;
      refresh();
    });
  };
  const stops = [onSceneChange(app, soon), usePicked.of(app).subscribe(soon), onThemeChange(repaint)];
  return () => {
    for (const stop of stops) stop();
    if (request !== undefined) cancelAnimationFrame(request);
  };
}
