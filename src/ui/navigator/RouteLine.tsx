import { type ReactNode, useState } from "react";
import { Link } from "../widgets/links";
import { diffRoutes, type RouteChange } from "./route-diff";

const SHOWN_AT_FIRST = 12;

function Waypoint({ skill, change }: RouteChange): ReactNode {
  const link = <Link kind="skill" id={skill} />;
  if (change === "kept") return link;
  return change === "added" ? <ins>+ {link}</ins> : <del>{link}</del>;
}

/** Skills in order, on a line that wraps. With `against`, it marks what is new and strikes out what is gone. */
export function RouteLine({ skills, against }: { skills: readonly string[]; against?: readonly string[] }): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const changes = diffRoutes(against ?? skills, skills).map((change, place) => ({ ...change, place }));
  const shown = isWhole ? changes : changes.slice(0, SHOWN_AT_FIRST);
  return (
    <ol className="route-line">
      {shown.map(({ place, ...change }) => (
        <li key={place}>
          <Waypoint {...change} />
        </li>
      ))}
      {shown.length < changes.length && (
        <li>
          <button type="button" className="link" onClick={() => setWhole(true)}>
            {changes.length - shown.length} more
          </button>
        </li>
      )}
    </ol>
  );
}
