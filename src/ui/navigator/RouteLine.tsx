import { type ReactNode, useState } from "react";
import { useProject } from "../../app/session/workbench";
import { formatAge } from "../../model";
import { ActionLink } from "./ActionLink";
import { namesOf, type Outline } from "./plan-wording";
import { abridge, diffRoutes } from "./route-diff";

function WaitItem({ ms = 0 }: { ms: number | undefined }): ReactNode {
  return ms > 0 && <li className="muted">wait {formatAge(ms)}</li>;
}

/** Actions and waits in order, on a line that wraps. With `against`, it marks what is new and strikes out what is gone. */
export function RouteLine({ route, against = route }: { route: Outline; against?: Outline | undefined }): ReactNode {
  const project = useProject();
  const [isWhole, setWhole] = useState(false);
  const changes = diffRoutes(namesOf(project, against), namesOf(project, route));
  const shown = (isWhole ? changes : abridge(changes)).map((item, place) => ({ item, place }));
  return (
    <ol className="route-line">
      {shown.flatMap(({ item, place }) => {
        if (typeof item === "number") {
          return (
            <li key={place}>
              <button type="button" className="link" onClick={() => setWhole(true)}>
                {item} {place === shown.length - 1 ? "more" : "the same"}
              </button>
            </li>
          );
        }
        const { index, change } = item;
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
      {typeof shown.at(-1)?.item !== "number" && <WaitItem ms={route.finalWaitMs} />}
    </ol>
  );
}
