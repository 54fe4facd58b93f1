import type { ReactNode } from "react";
import { type Selection, select, showFile } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure, type Place } from "../../model";

/** Selects a skill, fact, event or entity. */
export function Link({ kind, id, children }: Selection & { children?: ReactNode }): ReactNode {
  const app = useApp();
  return (
    <button type="button" className="link" onClick={() => select(app, { kind, id })}>
      {children ?? (kind === "event" ? `event ${figure(Number(id))}` : id)}
    </button>
  );
}

interface LinksProps {
  kind: Selection["kind"];
  ids: readonly string[];
  /** The rest are only counted. */
  most?: number;
}

export function Links({ kind, ids, most = ids.length }: LinksProps): ReactNode {
  return (
    <>
      {ids.slice(0, most).map((id, index) => (
        <span key={id}>
          {index > 0 && ", "}
          <Link kind={kind} id={id} />
        </span>
      ))}
      {ids.length > most && ` and ${figure(ids.length - most)} more`}
    </>
  );
}

export function PlaceLink({ place }: { place: Place }): ReactNode {
  const app = useApp();
  return (
    <button type="button" className="link" onClick={() => showFile(app, place)}>
      {place.file}:{place.line}
    </button>
  );
}
