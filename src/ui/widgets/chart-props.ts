import type { Tone } from "./tone";

export interface ChartSeries {
  label: string;
  tone: Tone;
  /** Bars of later series are drawn over those of earlier ones. */
  look: "line" | "bars";
  /** One for each x. */
  values: readonly number[];
  /** Drawn as whiskers. */
  intervals?: readonly (readonly [number, number])[];
}

export interface ChartProps {
  /** What it shows, for those who cannot see it. Put the numbers in text or a table too. */
  label: string;
  height: number;
  /** Rising. */
  x: readonly number[];
  /** The least distance between ticks, and the room left at both ends. */
  xStep: number;
  series: readonly ChartSeries[];
  /** The axis starts at zero. Without this it ends above the largest value, and has whole ticks. */
  yMost?: number;
  /** A dashed level, such as a budget. */
  guide?: { label: string; value: number };
  /** Upright lines, at values of x. */
  marks?: readonly { label: string; tone: Tone; at: readonly number[] }[];
  formatX(x: number): string;
  formatY(y: number): string;
  /** Shown while the pointer is over that x. */
  describe(index: number): string;
  onPick?(index: number): void;
}
