import type { ReactNode } from "react";
import type { SensorFact, SeriesChange } from "../../app/import/sensor-facts";
import { type SensorPreview, type SeriesType, seriesId } from "../../formats";
import { figure, formatAge, formatDuration } from "../../model";
import { Label, Term } from "../widgets/Tip";
import { VirtualList } from "../widgets/VirtualList";

const ROW_HEIGHT = 30;
const TYPES: Record<SeriesType, string> = { number: "Number", boolean: "True or false", text: "Text" };

interface SeriesProps {
  preview: SensorPreview;
  onChange(facts: readonly SensorFact[], change: SeriesChange): void;
}

function nameOf({ sensor, column }: SensorFact, { columns, mapping }: SensorPreview): string {
  return [sensor, column === mapping.valueColumn && sensor ? "" : columns[column]].filter(Boolean).join(", ");
}

function SeriesRow({ fact, preview, onChange }: SeriesProps & { fact: SensorFact }): ReactNode {
  const { isUsed, declared, problem } = fact;
  const name = nameOf(fact, preview);
  const { count = 0, intervalMs } = preview.rhythms.get(seriesId(fact)) ?? {};
  const isTypeFixed = declared !== undefined && declared.type !== "any";
  const change = (changed: SeriesChange): void => onChange([fact], changed);
  return (
    <div className="sensor-series">
      <label className="row" title={name}>
        <input type="checkbox" checked={isUsed} onChange={({ target }) => change({ isUsed: target.checked })} />
        <span className="truncate">{name}</span>
      </label>
      <input
        className="input"
        aria-label={`Fact for ${name}`}
        aria-invalid={problem?.field === "key"}
        spellCheck={false}
        disabled={!isUsed}
        value={fact.key}
        onChange={({ target }) => change({ key: target.value })}
      />
      <select
        className="input"
        aria-label={`Type of ${name}`}
        title={isTypeFixed ? "The project already declares this fact." : undefined}
        disabled={!isUsed || isTypeFixed}
        value={fact.type}
        onChange={({ target }) => change({ type: target.value as SeriesType })}
      >
        {Object.entries(TYPES).map(([type, label]) => (
          <option key={type} value={type}>
            {label}
          </option>
        ))}
      </select>
      <span className="figures truncate">
        {figure(count)}
        {intervalMs !== undefined && <span className="muted">, every {formatAge(intervalMs)}</span>}
      </span>
      <input
        className="input"
        aria-label={`Lifetime of ${name}`}
        aria-invalid={problem?.field === "lifetime"}
        placeholder={declared?.validForMs === undefined ? "for ever" : formatDuration(declared.validForMs)}
        disabled={!isUsed}
        value={fact.lifetime}
        onChange={({ target }) => change({ lifetime: target.value })}
      />
    </div>
  );
}

export function SeriesList({ facts, preview, onChange }: SeriesProps & { facts: readonly SensorFact[] }): ReactNode {
  return (
    <section aria-label="Facts">
      <div className="sensor-series eyebrow">
        <label className="row">
          <input
            type="checkbox"
            aria-label="Import every series"
            checked={facts.every(({ isUsed }) => isUsed)}
            onChange={({ target }) => onChange(facts, { isUsed: target.checked })}
          />
          In the file
        </label>
        <span>
          <Label>Fact</Label>
        </span>
        <span>Type</span>
        <span>Readings</span>
        <span>
          <Label>Lifetime</Label>
        </span>
      </div>
      <div className="sensor-series-list" style={{ height: facts.length * ROW_HEIGHT }}>
        <VirtualList label="Series" count={facts.length} rowHeight={ROW_HEIGHT}>
          {(index) => facts[index] && <SeriesRow fact={facts[index]} preview={preview} onChange={onChange} />}
        </VirtualList>
      </div>
      <p className="muted small">
        {preview.logsOnlyChanges ? (
          "Home Assistant logs only changes, so silence does not make a value old. Give a lifetime only to a sensor that keeps changing."
        ) : (
          <>
            A reading older than its lifetime, such as 15m, is <Term of="stale">stale</Term>. Lifetimes can be changed
            after the import.
          </>
        )}
      </p>
    </section>
  );
}
