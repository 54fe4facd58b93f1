import { type ReactNode, useMemo } from "react";
import { useProject } from "../../../app/session/workbench";
import { select, showFile } from "../../../app/shell/screen";
import { useApp } from "../../../app/use-app";
import { Dialog } from "../../widgets/Dialog";
import { VirtualList } from "../../widgets/VirtualList";
import { closePopup, type Popup } from "./popups";
import { type Use, usesOf } from "./uses";

const ROW = 28;
const MOST_ROWS = 11;

function UseRow({ use: { skill, text, place }, onLeave }: { use: Use; onLeave(): void }): ReactNode {
  const app = useApp();
  const link = (label: string, go: () => void): ReactNode => (
    <button
      type="button"
      className="link truncate"
      onClick={() => {
        onLeave();
        go();
      }}
    >
      {label}
    </button>
  );
  return (
    <div className="row">
      {skill !== undefined && link(skill, () => select(app, { kind: "skill", id: skill }))}
      <span className="grow truncate">{text}</span>
      {place && link(`${place.file}:${place.line}`, () => showFile(app, place))}
    </div>
  );
}

export function UsesDialog({ popup }: { popup: Popup & { type: "uses" } }): ReactNode {
  const app = useApp();
  const project = useProject();
  const uses = useMemo(() => usesOf(project, popup.subject), [project, popup]);
  const close = (): void => closePopup(app, popup);
  const isUnused = uses.every(({ text }) => text === "Declared");
  return (
    <Dialog
      title={`Uses of ${popup.subject.name}`}
      description={isUnused && "Nothing uses it yet. Drag from its dot to another node to link them."}
      isWide
      onClose={close}
    >
      <div className="pane uses" style={{ height: Math.min(uses.length, MOST_ROWS) * ROW }}>
        <VirtualList label="Uses" count={uses.length} rowHeight={ROW}>
          {(index) => <UseRow use={uses[index] as Use} onLeave={close} />}
        </VirtualList>
      </div>
    </Dialog>
  );
}
