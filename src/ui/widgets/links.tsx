import type { ReactNode } from "react";
import { type Selection, select, showFile } from "../../app/shell/screen";
import { figure, type Place } from "../../model";

/** Selects a skill, fact, event or entity. */
export function Link({ kind, id, children }: Selection & { children?: ReactNode }): ReactNode {
  return (
    <button type="button" className="link" onClick={() => select({ kind, id })}>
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
  return (
    <button type="button" className="link" onClick={() => showFile(place)}>
      {place.file}:{place.line}
    </button>
  );
}
