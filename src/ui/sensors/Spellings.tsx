import { type ReactNode, useId, useState } from "react";
import { type Ambiguity, parseZone, type SensorChoices, type SensorPreview } from "../../formats";

type Setting = Ambiguity["setting"];

const SETTINGS: Record<Setting, { label: string; question: string; choices: Record<string, string> }> = {
  dateOrder: {
    label: "Date order",
    question: "Which date is",
    choices: { dmy: "Day first", mdy: "Month first", ymd: "Year first" },
  },
  decimal: { label: "Decimal mark", question: "Which number is", choices: { point: "Point", comma: "Comma" } },
  timeUnit: {
    label: "Times count",
    question: "Which time is",
    choices: { s: "Seconds", ms: "Milliseconds", days: "Spreadsheet days" },
  },
};

const LONG_DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });
const ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone").filter((zone) => zone !== "UTC")];

/** 2025-04-03 would leave the reader with the same doubt. */
const spelledOut = (meaning: string): string =>
  /^\d{4}-\d\d-\d\d$/.test(meaning) ? LONG_DATE.format(Date.parse(meaning)) : meaning;

interface SpellingProps {
  choices: SensorChoices;
  onChoose(choices: SensorChoices): void;
}

export function SpellingQuestion({ asked, choices, onChoose }: SpellingProps & { asked: Ambiguity }): ReactNode {
  const { setting, line, text, answers } = asked;
  const { question, choices: labels } = SETTINGS[setting];
  const id = useId();
  return (
    <div
      role="radiogroup"
      aria-labelledby={id}
      className="callout row wrap sensor-question"
      data-tone={choices[setting] ? "good" : "warn"}
    >
      <strong id={id}>
        {question} <code>{text}</code> on line {line}?
      </strong>
      {answers.map(({ choice, meaning }) => (
        <label key={choice} className="row">
          <input
            type="radio"
            name={id}
            checked={choices[setting] === choice}
            onChange={() => onChoose({ [setting]: choice })}
          />
          {spelledOut(meaning)} <span className="muted">({labels[choice]?.toLowerCase()})</span>
        </label>
      ))}
    </div>
  );
}

/** The settings that the file settles, and that can still be overruled. */
export function SpellingFields({
  preview,
  questions,
  choices,
  onChoose,
}: SpellingProps & { preview: SensorPreview; questions: readonly Ambiguity[] }): ReactNode {
  const settings: Setting[] = [preview.hasCountedTimes ? "timeUnit" : "dateOrder", "decimal"];
  return settings
    .filter((setting) => !questions.some((asked) => asked.setting === setting))
    .filter((setting) => setting !== "dateOrder" || preview.hasOrderedDates)
    .map((setting) => (
      <label key={setting} className="field">
        <span>{SETTINGS[setting].label}</span>
        <select
          className="input"
          value={choices[setting] ?? preview.mapping[setting]}
          onChange={({ target }) => onChoose({ [setting]: target.value })}
        >
          {Object.entries(SETTINGS[setting].choices).map(([choice, label]) => (
            <option key={choice} value={choice}>
              {label}
            </option>
          ))}
        </select>
      </label>
    ));
}

interface ZoneProps {
  initial: string;
  onChoose(choices: SensorChoices): void;
  onProblem(problem: string | undefined): void;
}

export function ZoneField({ initial, onChoose, onProblem }: ZoneProps): ReactNode {
  const [text, setText] = useState(initial);
  const listId = useId();
  function type(typed: string): void {
    const zone = parseZone(typed.trim());
    setText(typed);
    onProblem(zone.ok ? undefined : zone.problem);
    if (zone.ok) onChoose({ zone: typed.trim() });
  }
  return (
    <label className="field">
      <span>Time zone of the log</span>
      <input className="input" list={listId} value={text} onChange={({ target }) => type(target.value)} />
      <datalist id={listId}>
        {ZONES.map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
    </label>
  );
}
