import { X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { showFile } from "../../app/screen";
import { useBench } from "../../app/workbench";
import { decodeText } from "../../formats";
import type { Place } from "../../model";
import { Button } from "../widgets/Button";
import { Empty } from "../widgets/Section";
import { VirtualList } from "../widgets/VirtualList";

export function FilePane({ place }: { place: Place }): ReactNode {
  const file = useBench(({ files }) => files.find(({ path }) => path === place.file));
  const lines = useMemo(() => file && decodeText(file.bytes).text.split(/\r\n?|\n/), [file]);
  return (
    <section className="pane" aria-label="File">
      <div className="bar">
        <h2 className="grow truncate">{place.file}</h2>
        <Button icon={X} tip="Close the file" onClick={() => showFile(undefined)} />
      </div>
      {lines ? (
        <VirtualList label="Lines" count={lines.length} rowHeight={20} revealed={place.line - 1}>
          {(index) => (
            <pre className="file-line" aria-current={index + 1 === place.line}>
              <span className="muted">{index + 1}</span>
              {lines[index]}
            </pre>
          )}
        </VirtualList>
      ) : (
        <Empty>This file is not part of the project. Open it in your own editor, at line {place.line}.</Empty>
      )}
    </section>
  );
}
