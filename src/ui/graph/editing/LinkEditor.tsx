import { Ban, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useProject } from "../../../app/session/workbench";
import { reportFailure } from "../../../app/shell/notices";
import { useApp } from "../../../app/use-app";
import {
  admitLiteral,
  asNumber,
  COMPARISONS,
  type Comparison,
  type Condition,
  describeValues,
  type Effect,
  type FactSpec,
  formatCondition,
  formatEffect,
  formatLiteral,
  literalOf,
  negate,
  parseLiteral,
  satisfies,
  specOf,
  type Value,
} from "../../../model";
import { EntryBox } from "../../inspector/EntryBox";
import type { EntryPlace } from "../../inspector/refused-entries";
import { Button } from "../../widgets/Button";
import { PlaceLink } from "../../widgets/links";
import { Segmented } from "../../widgets/Segmented";
import { COMPARISON_WORDS } from "../../widgets/wording";
import { CanvasPopover } from "./CanvasPopover";
import { changeLink, openLink } from "./link-actions";
import { clauseAt, FIELDS, itemOf, likelyCondition } from "./links";
import { closePopup, type Popup } from "./popups";

interface FieldProps<T> {
  spec: FactSpec;
  place: EntryPlace;
  value: T;
  onChange(value: T): Promise<void>;
}

function ValueField({
  spec,
  place,
  value,
  onChange,
  isNumeric,
}: Omit<FieldProps<Value>, "value"> & { value: Value | undefined; isNumeric?: boolean }): ReactNode {
  const app = useApp();
  const spelt = value === undefined ? "" : formatLiteral(value);
  if (spec.type === "list") {
    return (
      <select
        className="input grow link-value"
        aria-label="Value"
        value={spelt}
        onChange={(event) => reportFailure(app, onChange(parseLiteral(event.target.value)))}
      >
        {[...new Set([...(spec.values ?? []).map(formatLiteral), spelt])].map((option) => (
          <option key={option} value={option} disabled={option === ""}>
            {option || "choose a value"}
          </option>
        ))}
      </select>
    );
  }
  async function enter(text: string): Promise<void> {
    const literal = parseLiteral(text);
    const typed = text === "" ? undefined : isNumeric ? asNumber(literal) : admitLiteral(spec, literal);
    if (typed === undefined) throw new Error(`It takes ${isNumeric ? "a number" : describeValues(spec)}.`);
    await onChange(typed);
  }
  return (
    <div className="stack grow link-value">
      <EntryBox label="Value" place={place} placeholder={describeValues(spec)} value={spelt} onEnter={enter} />
    </div>
  );
}

/** The controls follow the fact's type, so a link that was made before the type changed can be brought in line. */
function ConditionFields({ spec, place, value: condition, onChange }: FieldProps<Condition>): ReactNode {
  const app = useApp();
  const project = useProject();
  const { key } = condition;
  const compared = "value" in condition ? condition : undefined;
  if (spec.type === "boolean" || (spec.type === "any" && !compared)) {
    const isMetBy = (truth: boolean): boolean => satisfies(condition, truth, spec);
    return (
      <Segmented
        label="Condition"
        value={isMetBy(true) === isMetBy(false) ? undefined : isMetBy(true) ? "is" : "not"}
        options={{ is: "Must be true", not: "Must be false" }}
        onChange={(op) => reportFailure(app, onChange({ key, op }))}
      />
    );
  }
  const likely = compared ?? likelyCondition(project, key);
  const { op, value } = "value" in likely ? likely : { op: "==" as const, value: "" };
  const isOrdered = spec.type === "number" || asNumber(value) !== undefined;
  return (
    <div className="row link-fields">
      <select
        className="input link-comparison"
        aria-label="Comparison"
        value={op}
        onChange={(event) => reportFailure(app, onChange({ key, op: event.target.value as Comparison, value }))}
      >
        {COMPARISONS.slice(0, isOrdered ? undefined : 2).map((each) => (
          <option key={each} value={each}>
            {COMPARISON_WORDS[each]}
          </option>
        ))}
      </select>
      <ValueField
        spec={spec}
        place={place}
        value={compared?.value}
        isNumeric={op !== "==" && op !== "!="}
        onChange={(to) => onChange({ key, op, value: to })}
      />
    </div>
  );
}

function EffectFields({ spec, place, value: effect, onChange }: FieldProps<Effect>): ReactNode {
  const app = useApp();
  const { key } = effect;
  const value = literalOf(effect);
  const change = (to: Value | undefined): Promise<void> =>
    onChange(to === undefined ? { key, op: "forget" } : { key, op: "set", value: to });
  if (spec.type === "boolean" || (spec.type === "any" && typeof (value ?? true) === "boolean")) {
    return (
      <Segmented
        label="It becomes"
        value={value === undefined ? "unknown" : typeof value === "boolean" ? (`${value}` as const) : undefined}
        options={{ true: "True", false: "False", unknown: "Unknown" }}
        onChange={(to) => reportFailure(app, change(to === "unknown" ? undefined : to === "true"))}
      />
    );
  }
  return (
    <div className="row link-fields">
      becomes{" "}
      <ValueField
        spec={spec}
        place={place}
        value={value === undefined ? value : admitLiteral(spec, value)}
        onChange={change}
      />
    </div>
  );
}

export function LinkEditor({ popup }: { popup: Popup & { type: "link" } }): ReactNode {
  const app = useApp();
  const project = useProject();
  const { link, at } = popup;
  const skill = project.skills.get(link.skill);
  const clause = clauseAt(project, link);
  const [key] = useState(clause?.key);
  if (!skill || !clause || clause.key !== key) return null;
  const spec = specOf(project, key);
  const change = (replacement: string | undefined): Promise<void> => changeLink(app, skill.name, clause, replacement);
  const place = {
    id: `link ${skill.name} ${clause.role} ${itemOf(clause)}`,
    owner: `${skill.name} ${clause.role} ${key}`,
    show: () => openLink(app, link),
  };
  const line = skill.lines[`${FIELDS[clause.role]}.${clause.index}`] ?? skill.place.line;
  return (
    <CanvasPopover label="Change the link" at={at} onClose={() => closePopup(app, popup)}>
      <div className="stack">
        <p>
          {skill.name} <span className="muted">{clause.role}</span> <strong>{itemOf(clause)}</strong>
        </p>
        {clause.role === "needs" && (
          <ConditionFields
            spec={spec}
            place={place}
            value={clause.condition}
            onChange={(to) => change(formatCondition(to))}
          />
        )}
        {clause.role === "makes" && (
          <EffectFields spec={spec} place={place} value={clause.effect} onChange={(to) => change(formatEffect(to))} />
        )}
        <div className="row">
          {clause.role === "needs" && "value" in clause.condition && (
            <Button icon={Ban} onClick={() => change(formatCondition(negate(clause.condition)))}>
              Negate
            </Button>
          )}
          <Button
            icon={Trash2}
            onClick={() => {
              closePopup(app, popup);
              return change(undefined);
            }}
          >
            Delete link
          </Button>
        </div>
        <p className="small truncate">
          <PlaceLink place={{ file: skill.place.file, line }} />
        </p>
      </div>
    </CanvasPopover>
  );
}
