import type { App } from "../../app/app";
import { showFile } from "../../app/shell/screen";
import type { Place } from "../../model";

const askedFrom = new WeakMap<Place, Element | null>();

/** Opens a file with the keyboard in it. Typed anywhere else, letters are shortcuts. */
export function openToType(app: App, place: Place): void {
  askedFrom.set(place, document.activeElement);
  showFile(app, place);
}

/** The editor may take a while to load, and the user may have moved on by then. */
export const isAwaitedForTyping = (place: Place): boolean =>
  askedFrom.has(place) && [askedFrom.get(place), document.body].includes(document.activeElement);
