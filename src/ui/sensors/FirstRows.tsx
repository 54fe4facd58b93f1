import type { ReactNode } from "react";
import { type CellReading, readingsUnder, type SensorPreview, type Series } from "../../formats";
import { formatDayAndClock } from "../widgets/wording";

const MOST_READINGS = 12;

function ReadValue({ series, text, value }: CellReading): ReactNode {
  return (
    <span className="sensor-reading">
      <span className="muted">{series.key} =</span>{" "}
      {value === undefined ? (
        <span className="toned" data-tone="bad">
          “{text}” skipped
        </span>
      ) : (
        String(value ?? "no reading")
      )}{" "}
    </span>
  );
}

export function FirstRows({ preview, series }: { preview: SensorPreview; series: Series[] }): ReactNode {
  const readingsOf = readingsUnder({ ...preview.mapping, series });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section className="sensor-rows" aria-label="The first rows, as they will be read" tabIndex={0}>
      <table>
        <thead className="eyebrow">
          <tr>
            <th>Line</th>
            <th>Time</th>
            <th>Read as</th>
          </tr>
        </thead>
        <tbody>
          {preview.rows.map(({ line, at, cells }) => {
            const readings = readingsOf(cells);
            return (
              <tr key={`${line} ${at}`}>
                <td className="muted figures">{line}</td>
                <td className="figures">{formatDayAndClock(at)}</td>
                <td>
                  {readings.slice(0, MOST_READINGS).map((reading) => (
                    <ReadValue key={reading.series.column} {...reading} />
                  ))}
                  {readings.length > MOST_READINGS && `and ${readings.length - MOST_READINGS} more`}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
