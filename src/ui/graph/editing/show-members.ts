import type { App } from "../../../app/app";
import { notify } from "../../../app/shell/notices";
import { isFamilyNode } from "../diagram/diagram";
import type { PlacedNode } from "../layout/geometry";
import { showPopup } from "./popups";

/** Opens a family's members under its node. */
export function showMembers(app: App, box: PlacedNode | undefined): void {
  if (!box || !isFamilyNode(box.node)) {
    notify(app, "info", "Select a family on the graph first. Its name holds a *.");
    return;
  }
  showPopup(app, { type: "members", pattern: box.node.name, at: { x: box.x + box.width / 2, y: box.y + box.height } });
}
