import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useProject } from "../../app/session/workbench";
import { showSheet, useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure, type Value } from "../../model";
import { Button } from "../widgets/Button";
import { Empty } from "../widgets/Section";
import { VirtualList } from "../widgets/VirtualList";
import { askToAddKind } from "./object-actions";

export function KindList(): ReactNode {
  const app = useApp();
  const kinds = [...useProject().objects];
  const shown = useScreen(({ sheet }) => (sheet?.kind === "objects" ? sheet.id : undefined));
  function add(): Promise<void> {
    showSheet(app, { kind: "objects" });
    return askToAddKind(app);
  }
  return (
    <>
      {kinds.length === 0 ? (
        <Empty>Things that skills and facts are about, such as rooms or parcels.</Empty>
      ) : (
        <VirtualList label="Kinds of object" count={kinds.length}>
          {(index) => {
            const [id, objects] = kinds[index] as [string, readonly Value[]];
            return (
              <button
                type="button"
                className="list-row"
                aria-current={id === shown}
                onClick={() => showSheet(app, { kind: "objects", id })}
              >
                <span className="grow truncate">{id}</span>
                <span className="muted small">{figure(objects.length)}</span>
              </button>
            );
          }}
        </VirtualList>
      )}
      <Button className="side-filter" icon={Plus} onClick={add}>
        Add a kind
      </Button>
    </>
  );
}
