import type { App } from "../../../app/app";
import { notify } from "../../../app/shell/notices";
import { openSuggestions } from "../../suggestions/decisions";
import { useArrangement } from "../layout/arrangement";
import type { Point } from "../layout/geometry";
import { showPopup } from "./popups";

/** Opens the suggestions at a node, or else all of them, one after another. With no `at`, each opens at its edge. */
export function reviewSuggestions(app: App, nodeId: string | undefined, at?: Point): void {
  const edges = useArrangement
    .of(app)
    .getState()
    .board?.edgesAt.get(nodeId ?? "");
  const own = edges && new Set(edges.flatMap(({ suggestions }) => suggestions ?? []));
  const ids = openSuggestions(app).flatMap(({ id }) => (own && !own.has(id) ? [] : id));
  if (ids.length > 0) showPopup(app, { type: "suggestions", ids, at });
  else notify(app, "info", own ? "No link is suggested for this node." : "There are no suggested links.");
}
