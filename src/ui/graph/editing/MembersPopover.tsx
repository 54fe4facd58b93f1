import type { ReactNode } from "react";
import { useProject } from "../../../app/session/workbench";
import { useApp } from "../../../app/use-app";
import { objectFamilyOf } from "../../../model";
import { FamilyTable } from "../../objects/FamilyTable";
import { FamilyCount, FamilyMembers, useMembers } from "../../world/FamilyMembers";
import { CanvasPopover } from "./CanvasPopover";
import { closePopup, type Popup } from "./popups";

/** A family's node, opened to its members. */
export function MembersPopover({ popup }: { popup: Popup & { type: "members" } }): ReactNode {
  const app = useApp();
  const { pattern, at } = popup;
  const members = useMembers(pattern);
  const family = objectFamilyOf(useProject(), pattern);
  return (
    <CanvasPopover label={`The family ${pattern}`} at={at} onClose={() => closePopup(app, popup)}>
      <div className="stack members-popover">
        <p className="row">
          <strong className="grow truncate">{family?.label ?? pattern}</strong>
          <FamilyCount pattern={pattern} />
        </p>
        {family ? <FamilyTable family={family} /> : <FamilyMembers pattern={pattern} members={members} />}
      </div>
    </CanvasPopover>
  );
}
