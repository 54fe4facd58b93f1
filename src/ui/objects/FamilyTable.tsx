import type { ReactNode } from "react";
import { memberKey, type ObjectFamily } from "../../model";
import { FamilyMembers, useMembers } from "../world/FamilyMembers";
import { FactCell } from "./FactCell";
import "./objects.css";

/** Each cell is drawn again as time passes. A larger family is a list that shows only the rows in view. */
const MOST_CELLS = 400;

function MemberList({ pattern }: { pattern: string }): ReactNode {
  return <FamilyMembers pattern={pattern} members={useMembers(pattern)} />;
}

/** A family about pairs of objects as a grid, with the first of the pair down the side. Any other as a list. */
export function FamilyTable({ family }: { family: ObjectFamily }): ReactNode {
  const [down, across, ...more] = family.axes;
  if (!down || !across || more.length > 0 || down.objects.length * across.objects.length > MOST_CELLS)
    return <MemberList pattern={family.pattern} />;
  return (
    <div className="object-table-frame">
      <table className="object-table" data-grid aria-label={family.label}>
        <thead>
          <tr>
            <td />
            {across.objects.map((object) => (
              <th key={String(object)} scope="col">
                {String(object)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {down.objects.map((first) => (
            <tr key={String(first)}>
              <th scope="row">{String(first)}</th>
              {across.objects.map((second) => (
                <FactCell key={String(second)} factKey={memberKey(family, [first, second])} isTight />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
