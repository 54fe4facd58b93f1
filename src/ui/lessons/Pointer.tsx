import { type ReactNode, useEffect } from "react";
import type { App } from "../../app/app";
import { bringTargetForward, homeOf } from "../../app/lessons/panels";
import { useApp } from "../../app/use-app";
import type { Control, LessonStep, Panel, Target } from "../../model";
import { nodeId } from "../graph/diagram/diagram";
import { useArrangement } from "../graph/layout/arrangement";
import { reveal } from "../graph/navigation/camera";

const named = (label: string): string => `[aria-label="${label}"]`;

/** Those that are not listed here carry a `data-control`. */
const CONTROLS: Partial<Record<Control, string>> = {
  outcome: `select${named("Outcome")}`,
  mode: `.top-bar ${named("Mode")} > [data-state="off"]`,
  goal: ".goal-picker",
  inject: ".inject-line",
  play: ".clock-controls > [aria-pressed]",
  playhead: `input${named("Position")}`,
  start: named("Go to the start"),
  "previous-event": named("Previous event"),
  "next-event": named("Next event"),
  end: named("Go to the end"),
  proposer: named("Who proposes"),
};

const SHEET = `.middle section${named("Context")}`;

/** Those that are not listed here are tabs. */
const PANELS: Partial<Record<Panel, string>> = {
  project: `nav${named("Project")}`,
  graph: ".graph-canvas",
  conversation: ".conversation",
  world: `section${named("World")}`,
  clock: ".clock-controls",
  registers: SHEET,
  views: SHEET,
  tokens: SHEET,
};

function selectorOf(target: Target): string {
  const id = CSS.escape(target.id);
  if (target.kind === "control") return CONTROLS[target.id] ?? `[data-control="${id}"]`;
  if (target.kind === "panel") return PANELS[target.id] ?? `[data-panel="${id}"]`;
  return target.kind === "skill" ? `[data-skill-node="${id}"]` : `[data-fact-row="${id}"], [data-fact-node="${id}"]`;
}

function scrollTo(app: App, target: Target): void {
  const box =
    target.kind === "skill" && useArrangement.of(app).getState().board?.placed.get(nodeId("skill", target.id));
  if (box) reveal(app, box);
  // The canvas moves by its camera, never by scrolling.
  else document.querySelector(`:is(${selectorOf(target)}):not(.graph-canvas *)`)?.scrollIntoView({ block: "nearest" });
}

export function showWhere(app: App, { point, show }: LessonStep): void {
  if (!point) return;
  bringTargetForward(app, point, show);
  requestAnimationFrame(() => {
    scrollTo(app, point);
    for (const element of document.querySelectorAll(selectorOf(point))) {
      for (const animation of element.getAnimations()) animation.currentTime = 0;
    }
  });
}

/** A style rule, so that the ring follows its control through any layout. A tab that hides the control gets it too. */
export function Pointer({ target, show }: { target: Target; show: LessonStep["show"] }): ReactNode {
  const app = useApp();
  useEffect(() => {
    const frame = requestAnimationFrame(() => scrollTo(app, target));
    return () => cancelAnimationFrame(frame);
  }, [target]);
  const selector = `${selectorOf(target)}, [data-tab="${homeOf(target, show)}"][data-state="inactive"]`;
  const control = `:root :is(${selector}):not(.pane, .graph-canvas)`;
  // A panel's own outline would lie under its rows.
  const panel = `:root :is(${selector}):is(.pane, .graph-canvas)`;
  return (
    <style>{`
      ${control}, ${panel}::after { outline: 3px solid var(--ring); outline-offset: 1px; animation: lesson-ring calc(var(--beat) * 6) 3 both; }
      ${control}:is(.list-row, .bar, [role="tab"]) { outline-offset: -3px; }
      ${control}[role="radio"] { z-index: 1; }
      ${control}:focus-visible { outline-style: dashed; }
      ${panel} { position: relative; }
      ${panel}::after { content: ""; position: absolute; z-index: 6; inset: 4px; pointer-events: none; }
    `}</style>
  );
}
