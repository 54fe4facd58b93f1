import { withoutBidiControls } from "../widgets/bidi";
import type { Tone } from "../widgets/tone";
import type { Range } from "./viewport";

export const AXIS_HEIGHT = 17;
export const LANE_HEIGHT = 20;

const TONES = ["accent", "good", "warn", "bad", "info", "conflict"] as const;
const PLAIN = ["ink", "ink-soft", "edge", "line", "line-strong", "surface", "sunken", "hover"] as const;
type Colour = (typeof TONES)[number] | `${(typeof TONES)[number]}-soft` | (typeof PLAIN)[number];

const SHORTEST_LABEL = 14;
const MOST_REMEMBERED_WIDTHS = 2000;

/** A canvas with the theme's colours, and the scale of one frame. */
export class Brush {
  readonly context: CanvasRenderingContext2D;
  readonly colours: Record<Colour, string>;
  readonly hatching: CanvasPattern | string;
  readonly font: string;
  range: Range = { from: 0, to: 1 };
  width = 1;
  height = 1;
  #labels: { colour: string; text: string; x: number; y: number }[] = [];
  readonly #widths = new Map<string, number>();

  constructor(canvas: HTMLCanvasElement) {
    const style = getComputedStyle(canvas);
    const names = [...PLAIN, ...TONES, ...TONES.map((tone) => `${tone}-soft`)];
    const colours = names.map((name) => [name, style.getPropertyValue(`--${name}`)]);
    this.colours = Object.fromEntries(colours);
    this.font = `500 10.5px ${style.fontFamily}`;
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
    const tile = new OffscreenCanvas(6, 6);
    const pen = tile.getContext("2d") as OffscreenCanvasRenderingContext2D;
    pen.strokeStyle = this.colours["line-strong"];
    pen.stroke(new Path2D("M-1 7L7 -1M-1 1L1 -1M5 7L7 5"));
    this.hatching = this.context.createPattern(tile, "repeat") ?? this.colours.line;
  }

  x(place: number): number {
    return ((place - this.range.from) / (this.range.to - this.range.from)) * this.width;
  }

  /** Far outside the canvas, dashes and patterns cost time and lose precision. */
  nearX(place: number): number {
    return Math.max(-8, Math.min(this.width + 8, this.x(place)));
  }

  strong(tone: Tone): string {
    return this.colours[tone === "neutral" ? "edge" : tone];
  }

  soft(tone: Tone): string {
    return this.colours[tone === "neutral" ? "hover" : (`${tone}-soft` as const)];
  }

  box(fill: string | CanvasPattern, x: number, y: number, width: number, height: number, radius = 0): void {
    const { context } = this;
    context.fillStyle = fill;
    if (radius === 0 || width < 2 * radius) {
      context.fillRect(x, y, width, height);
      return;
    }
    context.beginPath();
    context.roundRect(x, y, width, height, radius);
    context.fill();
  }

  /** Strokes what `trace` adds to a new path. */
  stroke(colour: string, trace: (path: CanvasPath) => void, dashes: number[] = [], width = 1): void {
    const { context } = this;
    context.beginPath();
    trace(context);
    Object.assign(context, { strokeStyle: colour, lineWidth: width });
    context.setLineDash(dashes);
    context.stroke();
  }

  line(colour: string, x: number, y: number, toX: number, toY: number, dashes: number[] = []): void {
    const trace = (path: CanvasPath): void => {
      path.moveTo(x, y);
      path.lineTo(toX, toY);
    };
    this.stroke(colour, trace, dashes);
  }

  polygon(fill: string, points: readonly (readonly [number, number])[]): void {
    const { context } = this;
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x, y);
    context.fillStyle = fill;
    context.fill();
  }

  widthOf(text: string): number {
    if (this.#widths.size > MOST_REMEMBERED_WIDTHS) this.#widths.clear();
    const width = this.#widths.get(text) ?? this.context.measureText(text).width;
    this.#widths.set(text, width);
    return width;
  }

  /** Cut to the room that there is, or left out. `y` is its middle. */
  text(colour: string, text: string, x: number, y: number, room: number): void {
    if (text === "" || room < (text.length > 2 ? SHORTEST_LABEL : 6)) return;
    let shown = text;
    for (let kept = text.length; this.widthOf(shown) > room; ) {
      kept = Math.min(kept - 1, Math.floor((kept * room) / this.widthOf(shown)));
      if (kept < 3) return;
      shown = `${text.slice(0, kept).replace(/[\s\uD800-\uDBFF]+$/, "")}…`;
    }
    this.#labels.push({ colour, text: withoutBidiControls(shown), x, y: y + 0.5 });
  }

  /** The middles of the waiting labels that an upright line at `x` would cross. */
  labelsAcross(x: number): number[] {
    return this.#labels
      .filter((label) => label.x - 3 < x && x < label.x + this.widthOf(label.text) + 3)
      .map(({ y }) => y);
  }

  /** Text waits for this, so that nothing is painted over it. */
  writeText(): void {
    for (const { colour, text, x, y } of this.#labels) {
      this.context.fillStyle = colour;
      this.context.fillText(text, x, y);
    }
    this.#labels = [];
  }
}
