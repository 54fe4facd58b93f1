import type { App } from "../../../app/app";
import { appStore } from "../../../app/app-store";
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
  | { type: "suggestions"; at: Point | undefined; ids: readonly string[] }
  | { type: "members"; at: Point; pattern: string }
  | { type: "parameter"; skill: string; object?: string }
  | { type: "menu"; at: Point }
  | { type: "uses"; subject: Subject }
  | { type: "picker"; title: string; placeholder: string; choices: readonly Choice[] };

/** The one thing that is open over the canvas. `count` tells one popup from the next. */
export const usePopup = appStore<{ popup?: Popup; count: number }>(() => ({ count: 0 }));

/** The suggestion that the popup is showing, whose edges stand out. */
export const useReviewed = appStore<{ id?: string }>(() => ({}));

export const showPopup = (app: App, popup: Popup | undefined): void =>
  usePopup.of(app).setState(({ count }) => ({ popup, count: count + 1 }));

export function closePopup(app: App, popup: Popup): void {
  if (usePopup.of(app).getState().popup === popup) showPopup(app, undefined);
}
