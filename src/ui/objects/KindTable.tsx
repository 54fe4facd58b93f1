import { Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useBench, useProject } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { figure, memberKey, type ObjectFamily, objectFamiliesOf, type Project, plural, type Value } from "../../model";
import { EntryBox } from "../inspector/EntryBox";
import { Button } from "../widgets/Button";
import { Link } from "../widgets/links";
import { FactCell } from "./FactCell";
import { addObjects, askToRenameObjects, removeKind, removeObject } from "./object-actions";

const MOST_ROWS = 50;

/** The families about one object. One that a kind only shares objects with is left to its own kind's table. */
const columnsOf = (project: Project, kind: string): ObjectFamily[] =>
  objectFamiliesOf(project).filter(({ axes }) => axes.length === 1 && axes[0]?.kinds.includes(kind));

/** One kind: a row for each object, and a column for each family of facts about it. */
export function KindTable({ kind, objects }: { kind: string; objects: readonly Value[] }): ReactNode {
  const [app, project] = [useApp(), useProject()];
  const canEdit = useBench(({ recordedUnder }) => recordedUnder !== "shown");
  const [search, setSearch] = useState("");
  const columns = useMemo(() => columnsOf(project, kind), [project, kind]);
  const isLong = objects.length > MOST_ROWS;
  const sought = isLong ? search.trim().toLowerCase() : "";
  const found = objects.filter((object) => String(object).toLowerCase().includes(sought));
  return (
    <section className="stack object-group" aria-label={`The kind ${kind}`} data-kind={kind}>
      <div className="row">
        <h3>{kind}</h3>
        <span className="muted small grow">{plural(objects.length, "object")}</span>
        {canEdit && (
          <>
            <Button
              icon={Pencil}
              tip={`Rename the kind ${kind}`}
              onClick={() => askToRenameObjects(app, "rename-kind", kind)}
            />
            <Button icon={Trash2} tip={`Delete the kind ${kind}`} onClick={() => removeKind(app, kind)} />
          </>
        )}
      </div>
      {isLong && (
        <input
          className="input"
          type="search"
          aria-label={`Search ${kind}`}
          placeholder="Search"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      <div className="object-table-frame">
        <table className="object-table" aria-label={`Facts about each ${kind}`}>
          {columns.length > 0 && (
            <thead>
              <tr>
                <td />
                {columns.map(({ pattern }) => (
                  <th key={pattern} scope="col">
                    <Link kind="fact" id={pattern}>
                      {pattern.replace(/^\*[:./]|[:./]\*$/, "")}
                    </Link>
                  </th>
                ))}
                {canEdit && <td />}
              </tr>
            </thead>
          )}
          <tbody>
            {found.slice(0, MOST_ROWS).map((object) => (
              <tr key={String(object)}>
                <th scope="row">{String(object)}</th>
                {columns.map((family) => (
                  <FactCell key={family.pattern} factKey={memberKey(family, [object])} />
                ))}
                {canEdit && (
                  <td className="object-buttons">
                    <Button
                      icon={Pencil}
                      tip={`Rename ${object}`}
                      onClick={() => askToRenameObjects(app, "rename-object", String(object))}
                    />
                    <Button
                      icon={Trash2}
                      tip={`Delete ${object}`}
                      onClick={() => removeObject(app, kind, String(object))}
                    />
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {found.length > MOST_ROWS && (
        <p className="muted small">
          The first {MOST_ROWS} of {figure(found.length)}. Search for the others.
        </p>
      )}
      {canEdit && (
        <div>
          <EntryBox
            label={`Add to ${kind}`}
            placeholder="Add objects, with commas between…"
            place={{ id: `kind ${kind}`, owner: kind }}
            value={undefined}
            onEnter={(text) => addObjects(app, kind, text)}
          />
        </div>
      )}
    </section>
  );
}
