import { type ReactNode, useMemo, useState } from "react";
import { membersOf } from "../../app/session/fact-list";
import { useBench, useProject } from "../../app/session/workbench";
import { byCodePoint } from "../../model";
import { VirtualList } from "../widgets/VirtualList";
import { FactRow } from "./FactRow";
import { summariseFamily } from "./family-summary";
import "./world-panel.css";

const ROW_HEIGHT = 24;
const MOST_ROWS = 10;

export function useMembers(pattern: string): string[] {
  const project = useProject();
  const facts = useBench(({ world }) => world.facts);
  return useMemo(() => membersOf(project, facts, pattern).sort(byCodePoint), [project, facts, pattern]);
}

export function FamilyCount({ pattern }: { pattern: string }): ReactNode {
  const words = useBench(({ project, world }) => summariseFamily(project, world, pattern).members);
  return <span className="muted small">{words}</span>;
}

/** A family's members at the playhead, each with its value and freshness. A long list can be searched. */
export function FamilyMembers({ pattern, members }: { pattern: string; members: readonly string[] }): ReactNode {
  const [search, setSearch] = useState("");
  const isLong = members.length > MOST_ROWS;
  const sought = isLong ? search.trim().toLowerCase() : "";
  const found = useMemo(() => members.filter((key) => key.toLowerCase().includes(sought)), [members, sought]);
  if (members.length === 0) return <p className="muted">No member has been reported up to this moment.</p>;
  return (
    <>
      {isLong && (
        <input
          className="input"
          type="search"
          aria-label="Search the members"
          placeholder="Search"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      {found.length === 0 && <p className="muted">No member matches “{search}”.</p>}
      <div className="pane family-members" style={{ height: Math.min(found.length, MOST_ROWS) * ROW_HEIGHT }}>
        <VirtualList label={`Members of ${pattern}`} count={found.length} rowHeight={ROW_HEIGHT}>
          {(index) => <FactRow key={found[index]} factKey={found[index] as string} />}
        </VirtualList>
      </div>
    </>
  );
}
