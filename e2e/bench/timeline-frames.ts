import type { Page } from "@playwright/test";

const FRAMES = 240;

/** Runs in the page. Turns the wheel over the timeline in each frame, and back again in the second half. */
async function turnWheel([frames, wheel]: [number, WheelEventInit]): Promise<number> {
  const canvas = document.querySelector(".timeline canvas");
  const start = await new Promise(requestAnimationFrame);
  let now = start;
  for (let frame = 0; frame < frames; frame++) {
    const sign = frame < frames / 2 ? 1 : -1;
    const deltas = { deltaX: sign * (wheel.deltaX ?? 0), deltaY: sign * (wheel.deltaY ?? 0) };
    canvas?.dispatchEvent(new WheelEvent("wheel", { ...wheel, ...deltas, clientX: 500, cancelable: true }));
    now = await new Promise(requestAnimationFrame);
  }
  return (now - start) / frames;
}

export const meanFrameMs = (page: Page, wheel: WheelEventInit): Promise<number> =>
  page.evaluate(turnWheel, [FRAMES, wheel]);
