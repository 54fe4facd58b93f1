import { create } from "zustand";
import type { Subject } from "../../../model";
import type { Point } from "../layout/geometry";
import type { LinkEnd, LinkRef } from "./links";

export interface Choice {
  label: string;
  hint: string;
  run(): unknown;
}

/** `at` is a point of the board. */
export type Popup =
  | { type: "new"; at: Point; kind: "skill" | "fact"; linkedTo?: LinkEnd }
  | { type: "link"; at: Point; link: LinkRef }
  | { type: "menu"; at: Point }
  | { type: "uses"; subject: Subject }
  | { type: "picker"; title: string; placeholder: string; choices: readonly Choice[] };

/** The one thing that is open over the canvas. `count` tells one popup from the next. */
export const usePopup = create<{ popup?: Popup; count: number }>(() => ({ count: 0 }));

export const showPopup = (popup: Popup | undefined): void =>
  usePopup.setState(({ count }) => ({ popup, count: count + 1 }));

export function closePopup(popup: Popup): void {
  if (usePopup.getState().popup === popup) showPopup(undefined);
}
