import { type ReactNode, useState } from "react";
import type { OutcomeQuestion } from "../../app/advice/executor";
import { useProject } from "../../app/session/workbench";
import {
  admitLiteral,
  describeValues,
  effectLabelOf,
  type FactSpec,
  formatAction,
  formatEffect,
  mayWrite,
  parseLiteral,
  specOf,
  type Value,
} from "../../model";
import type { SensedValue } from "../../simulation";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";

function readValue(spec: FactSpec, text: string): Value | undefined {
  if (spec.values) return spec.values.find((value) => String(value) === text);
  if (spec.type === "text") return text.normalize("NFC");
  return text.trim() === "" ? undefined : admitLiteral(spec, parseLiteral(text.trim()));
}

interface ReadingFieldProps {
  skill: string;
  expected: SensedValue;
  text: string;
  onChange(text: string): void;
}

function ReadingField({ skill, expected, text, onChange }: ReadingFieldProps): ReactNode {
  const { key, value } = expected;
  const spec = specOf(useProject(), key);
  const options = spec.values ?? (typeof value === "boolean" ? [true, false] : undefined);
  const field = { className: "input", "aria-label": key, value: text };
  return (
    <div className="field">
      <span>{key}</span>
      {options ? (
        <select {...field} onChange={(event) => onChange(event.target.value)}>
          {options.map(String).map((option) => (
            <option key={option} value={option}>
              {option}
            </option>
          ))}
        </select>
      ) : (
        <input {...field} onChange={(event) => onChange(event.target.value)} />
      )}
      {readValue(spec, text) === undefined && (
        <p className="toned" data-tone="bad" role="alert">
          {key} takes {describeValues(spec)}.
        </p>
      )}
      {!mayWrite(spec, skill) && (
        <p className="toned" data-tone="warn">
          This reading will be refused: {skill} is not one of the owners of {key}.
        </p>
      )}
    </div>
  );
}

export function OutcomeDialog({ job: { skill, args, expected }, result, answer }: OutcomeQuestion): ReactNode {
  const project = useProject();
  const name = formatAction({ skill, args });
  const [texts, setTexts] = useState(expected.map(({ value }) => String(value)));
  const [effects, setEffects] = useState<readonly string[]>([]);
  const labels = new Map(skill.postconditions.map((effect) => [formatEffect(effect), effectLabelOf(effect)]));
  const offered = result === "partial" ? [...labels.keys()] : [];
  const readings = expected.flatMap(({ key }, index) => {
    const value = readValue(specOf(project, key), texts[index] ?? "");
    return value === undefined ? [] : { key, value };
  });
  return (
    <Dialog
      title={offered.length > 0 ? `What did ${name} get done?` : `What did ${name} find?`}
      description={
        offered.length > 0
          ? "Tick the effects that took place."
          : "The expected reading is filled in. Change it to see the agent plan again."
      }
      onClose={() => answer(undefined)}
    >
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          answer({ result, readings, effects: offered.filter((effect) => effects.includes(effect)) });
        }}
      >
        {offered.map((effect) => (
          <label key={effect} className="row">
            <input
              type="checkbox"
              checked={effects.includes(effect)}
              onChange={({ target }) =>
                setEffects(target.checked ? [...effects, effect] : effects.filter((other) => other !== effect))
              }
            />
            {labels.get(effect)}
          </label>
        ))}
        {expected.map((reading, index) => (
          <ReadingField
            key={reading.key}
            skill={skill.name}
            expected={reading}
            text={texts[index] ?? ""}
            onChange={(text) => setTexts(texts.with(index, text))}
          />
        ))}
        <div className="dialog-actions">
          <Button onClick={() => answer(undefined)}>Leave it running</Button>
          <Button type="submit" look="primary" disabled={readings.length < expected.length}>
            Finish
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
