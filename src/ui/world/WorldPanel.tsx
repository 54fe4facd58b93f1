import {
  Brain,
  ChevronDown,
  ChevronRight,
  Cpu,
  History,
  House,
  ListChecks,
  type LucideIcon,
  Search,
  Table2,
  Users,
} from "lucide-react";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { type FactFamily, type FactGroup, factCountOf, groupFacts } from "../../app/session/fact-list";
import { useBench, useProject } from "../../app/session/workbench";
import { showSheet, useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure, type Layer, plural, toggled } from "../../model";
import { goalOf } from "../../world";
import { Button } from "../widgets/Button";
import { Empty } from "../widgets/Section";
import { Term } from "../widgets/Tip";
import { VirtualList } from "../widgets/VirtualList";
import { FactRow } from "./FactRow";
import { FamilyRow } from "./FamilyRow";
import { InjectLine } from "./InjectLine";
import "./world-panel.css";

const ROW_HEIGHT = 24;
/** A larger family starts folded, so that it does not bury the other facts. */
const MOST_MEMBERS_UNASKED = 12;
const LAYER_ICONS: Record<Layer, LucideIcon> = {
  physical: House,
  device: Cpu,
  task: ListChecks,
  social: Users,
  belief: Brain,
  memory: History,
};

function LayerHeading({ group, isOpen, onToggle }: { group: FactGroup; isOpen: boolean; onToggle(): void }): ReactNode {
  const { layer } = group;
  const Icon = LAYER_ICONS[layer];
  return (
    <button type="button" className="layer-heading" data-layer={layer} aria-expanded={isOpen} onClick={onToggle}>
      <Icon />
      <span className="eyebrow" data-term="layer">
        {layer}
      </span>
      {layer === "memory" && <span className="small">what was true</span>}
      <span className="layer-rule" />
      <span className="small">{figure(factCountOf(group))}</span>
      {isOpen ? <ChevronDown /> : <ChevronRight />}
    </button>
  );
}

type Row =
  { group: FactGroup; isOpen: boolean } | { family: FactFamily; isOpen: boolean } | { key: string; isMember: boolean };

function FactList({ groups, isSearching }: { groups: readonly FactGroup[]; isSearching: boolean }): ReactNode {
  const [folded, setFolded] = useState<readonly Layer[]>([]);
  const [opened, setOpened] = useState<ReadonlyMap<string, boolean>>(new Map());
  const selected = useScreen(({ selection }) => (selection?.kind === "fact" ? selection.id : undefined));
  const rows = useMemo(() => {
    const familyRows = (family: FactFamily): Row[] => {
      const { pattern, members } = family;
      const isWanted = members.length <= MOST_MEMBERS_UNASKED || members.includes(selected ?? "");
      const isOpen = isSearching || (opened.get(pattern) ?? isWanted);
      return [{ family, isOpen }, ...(isOpen ? members.map((key) => ({ key, isMember: true })) : [])];
    };
    return groups.flatMap((group): Row[] => {
      if (!isSearching && folded.includes(group.layer)) return [{ group, isOpen: false }];
      const facts = group.keys.map((key) => ({ key, isMember: false }));
      return [{ group, isOpen: true }, ...facts, ...group.families.flatMap(familyRows)];
    });
  }, [groups, folded, opened, isSearching, selected]);
  const isSelected = (row: Row): boolean =>
    ("key" in row ? row.key : "family" in row && row.family.pattern) === selected;
  return (
    <VirtualList
      label="Facts"
      count={rows.length}
      rowHeight={ROW_HEIGHT}
      revealed={selected === undefined ? undefined : rows.findIndex(isSelected)}
    >
      {(index) => {
        const row = rows[index] as Row;
        if ("key" in row) return <FactRow key={row.key} factKey={row.key} isMember={row.isMember} />;
        if ("group" in row)
          return <LayerHeading {...row} onToggle={() => setFolded(toggled(folded, row.group.layer))} />;
        return <FamilyRow {...row} onToggle={() => setOpened(new Map(opened).set(row.family.pattern, !row.isOpen))} />;
      }}
    </VirtualList>
  );
}

/** The list follows the facts, not the clock: only the rows in view are drawn again as time passes. */
export function WorldPanel(): ReactNode {
  const [app, project] = [useApp(), useProject()];
  const facts = useBench(({ world }) => world.facts);
  const goal = useBench(({ project, world }) => goalOf(project, world));
  const [typed, setTyped] = useState("");
  const search = useDeferredValue(typed).trim();
  const groups = useMemo(() => groupFacts(project, facts, goal, search), [project, facts, goal, search]);
  const count = groups.reduce((sum, group) => sum + factCountOf(group), 0);
  return (
    <section className="pane" aria-label="World">
      <div className="bar">
        <h2>
          <Term of="state">World</Term>
        </h2>
        <span className="muted small grow truncate">
          <Term of="fact">{plural(count, "fact")}</Term>
        </span>
        {project.objects.size > 0 && (
          <Button icon={Table2} tip="Show the table of objects" onClick={() => showSheet(app, { kind: "objects" })} />
        )}
        <label className="fact-search">
          <Search />
          <input
            className="input"
            type="search"
            aria-label="Search facts"
            placeholder="Search"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        </label>
      </div>
      {groups.length > 0 ? (
        <FactList groups={groups} isSearching={search !== ""} />
      ) : search === "" ? (
        <Empty>No facts yet. Report one below, or declare some under facts in world.yaml.</Empty>
      ) : (
        <Empty action={<Button onClick={() => setTyped("")}>Clear the search</Button>}>
          No fact matches “{search}”.
        </Empty>
      )}
      <InjectLine />
    </section>
  );
}
