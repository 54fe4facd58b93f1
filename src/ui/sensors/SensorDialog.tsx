import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useState } from "react";
import { type SensorFact, type SeriesChange, sensorFacts } from "../../app/import/sensor-facts";
import { closeSensorOffer, nameSensorEncoding, type SensorLog } from "../../app/import/sensor-import";
import { type Destination, importSensorLog } from "../../app/import/sensor-session";
import { useOwnProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { type SensorChoices, type SensorPreview, seriesId } from "../../formats";
import { plural } from "../../model";
import { EncodingDialog } from "../encodings/EncodingOffer";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { Segmented } from "../widgets/Segmented";
import { sentence } from "../widgets/wording";
import { ColumnFields } from "./ColumnFields";
import { FirstRows } from "./FirstRows";
import { SeriesList } from "./SeriesList";
import { SpellingFields, SpellingQuestion, ZoneField } from "./Spellings";
import { usePreview } from "./use-preview";
import "./sensors.css";

const DESTINATIONS: Record<Destination, string> = { new: "In a new project", open: "In this project" };

/** The dialog opens before the file is read, when Cancel is all that can take the focus. */
function focusFirstField(mapping: HTMLElement | null): void {
  mapping?.querySelector<HTMLElement>("input, select")?.focus();
}

function describeShape({ rowCount, mapping }: SensorPreview): string {
  const byName = mapping.valueColumn === null ? "each about one device" : "one reading in each";
  return `${plural(rowCount, "row")}, ${mapping.nameColumns.length === 0 ? "with a column for each sensor" : byName}.`;
}

function obstacleIn({ rowCount }: SensorPreview, facts: readonly SensorFact[]): string | undefined {
  if (rowCount === 0) return "no row can be read with these columns";
  if (!facts.some(({ isUsed }) => isUsed)) return "choose at least one series";
  return facts.find(({ problem }) => problem)?.problem?.text;
}

export function SensorDialog({ log }: { log: SensorLog }): ReactNode {
  const app = useApp();
  const project = useOwnProject();
  const [choices, setChoices] = useState<SensorChoices>({});
  const [changes, setChanges] = useState<ReadonlyMap<string, SeriesChange>>(new Map());
  const [destination, setDestination] = useState<Destination>("new");
  const [zoneProblem, setZoneProblem] = useState<string>();
  const [isEnterPending, setIsEnterPending] = useState(false);
  const { preview, problem, undecodable, questions, isReading, share } = usePreview(log, choices);
  const facts = useMemo(
    () => sensorFacts(preview?.mapping.series ?? [], changes, destination === "open" ? project : undefined),
    [preview, changes, destination, project],
  );
  const asksZone = preview?.hasZonelessTimes === true;
  const obstacle = problem ?? (asksZone ? zoneProblem : undefined) ?? (preview && obstacleIn(preview, facts));
  const unanswered = questions.filter(({ setting }) => choices[setting] === undefined).length;
  const isReady = preview !== undefined && !isReading && obstacle === undefined && unanswered === 0;

  const choose = (chosen: SensorChoices): void => setChoices({ ...choices, ...chosen });
  function change(changed: readonly SensorFact[], how: SeriesChange): void {
    const next = new Map(changes);
    for (const id of changed.map(seriesId)) next.set(id, { ...next.get(id), ...how });
    setChanges(next);
  }
  function submit(): void {
    if (!isReady) return;
    closeSensorOffer(app);
    reportFailure(app, importSensorLog(app, log, preview.mapping, facts, destination));
  }
  // Enter may follow a change at once, while the log is being read again.
  useEffect(() => {
    if (!isEnterPending || isReading) return;
    setIsEnterPending(false);
    submit();
  });
  function importOnEnter({ key, target, nativeEvent }: KeyboardEvent): void {
    if (key === "Enter" && !nativeEvent.isComposing && (target as Element).matches("input, select"))
      setIsEnterPending(true);
  }

  if (undecodable) {
    return (
      <EncodingDialog
        question={{ path: log.path, samples: undecodable.samples, undecodable }}
        onAnswer={(answer) => (answer ? nameSensorEncoding(app, answer.encoding) : closeSensorOffer(app))}
      />
    );
  }

  return (
    <Dialog
      title={`Import ${log.path}`}
      description={preview && `${describeShape(preview)} Each series that you tick becomes a fact.`}
      isWide
      onClose={() => closeSensorOffer(app)}
    >
      {preview && (
        <form
          ref={focusFirstField}
          className="stack sensor-mapping"
          aria-busy={isReading}
          onKeyDown={importOnEnter}
          onSubmit={(event) => event.preventDefault()}
        >
          {questions.map((asked) => (
            <SpellingQuestion key={asked.setting} asked={asked} choices={choices} onChoose={choose} />
          ))}
          <div className="sensor-fields">
            <ColumnFields columns={preview.columns} roles={{ ...preview.mapping, ...choices }} onChange={choose} />
            <SpellingFields preview={preview} questions={questions} choices={choices} onChoose={choose} />
            {asksZone && <ZoneField initial={preview.mapping.zone} onChoose={choose} onProblem={setZoneProblem} />}
          </div>
          <SeriesList facts={facts} preview={preview} onChange={change} />
          <FirstRows preview={preview} series={facts} />
          {preview.diagnostics.map(({ code, message }) => (
            <p key={code} className="callout small" data-tone="warn">
              {sentence(message)}
            </p>
          ))}
        </form>
      )}
      {obstacle && (
        <p className="toned" data-tone="bad" role="alert">
          {sentence(obstacle)}
        </p>
      )}
      <div className="dialog-actions row">
        {preview && (
          <Segmented label="Declare the facts" value={destination} options={DESTINATIONS} onChange={setDestination} />
        )}
        <span className="grow row muted" role="status">
          {isReading && <progress className="grow" aria-label={`Reading ${log.path}`} value={share} />}
          {!isReading && unanswered > 0 && `Answer the ${unanswered === 1 ? "question" : "questions"} above to import.`}
        </span>
        <Button onClick={() => closeSensorOffer(app)}>Cancel</Button>
        <Button look="primary" disabled={!isReady} onClick={submit}>
          Import
        </Button>
      </div>
    </Dialog>
  );
}
