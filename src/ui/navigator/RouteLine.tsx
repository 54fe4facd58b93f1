import { type ReactNode, useState } from "react";
import { useProject } from "../../app/session/workbench";
import { formatAge } from "../../model";
import { ActionLink } from "./ActionLink";
import { namesOf, type Outline } from "./plan-wording";
import { diffRoutes } from "./route-diff";

const SHOWN_AT_FIRST = 12;

function WaitItem({ ms = 0 }: { ms: number | undefined }): ReactNode {
  return ms > 0 && <li className="muted">wait {formatAge(ms)}</li>;
}

/** Actions and waits in order, on a line that wraps. With `against`, it marks what is new and strikes out what is gone. */
export function RouteLine({ route, against = route }: { route: Outline; against?: Outline | undefined }): ReactNode {
  const project = useProject();
  const [isWhole, setWhole] = useState(false);
  const changes = diffRoutes(namesOf(project, against), namesOf(project, route));
  const shown = isWhole ? changes : changes.slice(0, SHOWN_AT_FIRST);
  return (
    <ol className="route-line">
      {shown.flatMap(({ index, change }) => {
        const step = (change === "dropped" ? against : route).steps[index];
        if (!step) return [];
        const link = <ActionLink action={step} />;
        return [
          change !== "dropped" && <WaitItem key={`wait ${index}`} ms={step.waitMs} />,
          <li key={`${change} ${index}`}>
            {{ kept: link, added: <ins>+ {link}</ins>, dropped: <del>{link}</del> }[change]}
          </li>,
        ];
      })}
      {shown.length < changes.length ? (
        <li>
          <button type="button" className="link" onClick={() => setWhole(true)}>
            {changes.length - shown.length} more
          </button>
        </li>
      ) : (
        <WaitItem ms={route.finalWaitMs} />
      )}
    </ol>
  );
}
