import { X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useAnalysis } from "../../app/project/analysis";
import { useBench } from "../../app/session/workbench";
import { showFile } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { isRefused } from "../../formats";
import type { Place } from "../../model";
import { FileEncoding, useDecoded } from "../encodings/FileEncoding";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { onDemand } from "../widgets/on-demand";
import { Empty } from "../widgets/Section";

const TextEditor = onDemand(async () => (await import("../editor/TextEditor")).TextEditor);

export function FilePane({ place }: { place: Place }): ReactNode {
  const app = useApp();
  const path = place.file;
  const projectId = useBench(({ session }) => session.projectId);
  const decoded = useDecoded(path);
  const isAsRecorded = useBench(({ recordedUnder }) => recordedUnder === "shown");
  const all = useAnalysis((analysis) => analysis.diagnostics);
  const diagnostics = useMemo(() => all.filter(({ file }) => file === path), [all, path]);
  return (
    <section className="pane" aria-label="File" data-closable>
      <div className="bar">
        <h2 className="grow truncate" title={path}>
          {path}
        </h2>
        {isAsRecorded && <Badge tone="warn">as recorded, read-only</Badge>}
        <Button icon={X} tip="Close the file" onClick={() => showFile(app, undefined)} />
      </div>
      {decoded && <FileEncoding path={path} decoded={decoded} isReadOnly={isAsRecorded} />}
      {decoded ? (
        <TextEditor
          key={`${projectId} ${path} ${decoded.encoding}`}
          place={place}
          diagnostics={diagnostics}
          isReadOnly={isAsRecorded || isRefused(decoded)}
        />
      ) : (
        <Empty>This file is not part of the project. Open it in your own editor, at line {place.line}.</Empty>
      )}
    </section>
  );
}
