import { Ban, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { reportFailure } from "../../app/notices";
import { useUnappliedText } from "../../app/unstored";
import { useProject } from "../../app/workbench";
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
  negate,
  parseLiteral,
  specOf,
  type Value,
} from "../../model";
import { Button } from "../widgets/Button";
import { PlaceLink } from "../widgets/links";
import { Segmented } from "../widgets/Segmented";
import { COMPARISON_WORDS } from "../widgets/wording";
import { CanvasPopover } from "./CanvasPopover";
import { changeLink } from "./link-actions";
import { clauseAt, FIELDS, itemOf } from "./links";
import { closePopup, type Popup } from "./popups";

interface FieldProps<T> {
  spec: FactSpec;
  value: T;
  onChange(value: T): void;
}

/** Typed text takes effect on Enter, or on leaving the field. */
function ValueField({
  spec,
  value,
  onChange,
  isNumeric,
}: FieldProps<Value | undefined> & { isNumeric?: boolean }): ReactNode {
  const spelt = value === undefined ? "" : formatLiteral(value);
  const [draft, setDraft] = useState<{ over: string; text: string }>();
  const text = draft?.over === spelt ? draft.text : spelt;
  useUnappliedText(text !== spelt);
  if (spec.type === "list") {
    return (
      <select
        className="input grow link-value"
        aria-label="Value"
        value={spelt}
        onChange={(event) => onChange(parseLiteral(event.target.value))}
      >
        {[...new Set([...(spec.values ?? []).map(formatLiteral), spelt])].map((option) => (
          <option key={option} value={option} disabled={option === ""}>
            {option || "unknown"}
          </option>
        ))}
      </select>
    );
  }
  const literal = parseLiteral(text.trim());
  const typed = text.trim() === "" ? undefined : isNumeric ? asNumber(literal) : admitLiteral(spec, literal);
  const commit = (): void => {
    if (typed !== undefined && formatLiteral(typed) !== spelt) onChange(typed);
  };
  return (
    <div className="stack grow link-value">
      <input
        className="input"
        aria-label="Value"
        placeholder="unknown"
        value={text}
        onChange={(event) => setDraft({ over: spelt, text: event.target.value })}
        onBlur={commit}
        onKeyDown={(event) => event.key === "Enter" && !event.nativeEvent.isComposing && commit()}
      />
      {typed === undefined && text !== spelt && (
        <p className="toned small" data-tone="bad" role="alert">
          It takes {isNumeric ? "a number" : describeValues(spec)}.
        </p>
      )}
    </div>
  );
}

function ConditionFields({ spec, value: condition, onChange }: FieldProps<Condition>): ReactNode {
  if (!("value" in condition)) {
    const options = { is: "Must be true", not: "Must be false" };
    return (
      <Segmented
        label="Condition"
        value={condition.op === "not" ? "not" : "is"}
        options={options}
        onChange={(op) => onChange({ ...condition, op })}
      />
    );
  }
  const isOrdered = asNumber(condition.value) !== undefined;
  return (
    <div className="row">
      <select
        className="input link-comparison"
        aria-label="Comparison"
        value={condition.op}
        onChange={(event) => onChange({ ...condition, op: event.target.value as Comparison })}
      >
        {COMPARISONS.slice(0, isOrdered ? undefined : 2).map((op) => (
          <option key={op} value={op}>
            {COMPARISON_WORDS[op]}
          </option>
        ))}
      </select>
      <ValueField
        spec={spec}
        value={condition.value}
        isNumeric={condition.op !== "==" && condition.op !== "!="}
        onChange={(value = condition.value) => onChange({ ...condition, value })}
      />
    </div>
  );
}

function EffectFields({ spec, value: effect, onChange }: FieldProps<Effect>): ReactNode {
  const { key } = effect;
  const value = effect.op === "set" ? effect.value : undefined;
  const change = (to: Value | undefined): void =>
    onChange(to === undefined ? { key, op: "forget" } : { key, op: "set", value: to });
  if (spec.type === "boolean" || (spec.type === "any" && typeof (value ?? true) === "boolean")) {
    return (
      <Segmented
        label="It becomes"
        value={value === undefined ? "unknown" : value ? "true" : "false"}
        options={{ true: "True", false: "False", unknown: "Unknown" }}
        onChange={(to) => change(to === "unknown" ? undefined : to === "true")}
      />
    );
  }
  return (
    <div className="row">
      becomes <ValueField spec={spec} value={value} onChange={change} />
    </div>
  );
}

export function LinkEditor({ popup }: { popup: Popup & { type: "link" } }): ReactNode {
  const project = useProject();
  const { link, at } = popup;
  const skill = project.skills.get(link.skill);
  const clause = clauseAt(project, link);
  const [key] = useState(clause?.key);
  if (!skill || !clause || clause.key !== key) return null;
  const spec = specOf(project, key);
  const change = (replacement: string | undefined): void => reportFailure(changeLink(skill.name, clause, replacement));
  const line = skill.lines[`${FIELDS[clause.role]}.${clause.index}`] ?? skill.place.line;
  return (
    <CanvasPopover label="Change the link" at={at} onClose={() => closePopup(popup)}>
      <div className="stack">
        <p>
          {skill.name} <span className="muted">{clause.role}</span> <strong>{itemOf(clause)}</strong>
        </p>
        {clause.role === "needs" && (
          <ConditionFields spec={spec} value={clause.condition} onChange={(to) => change(formatCondition(to))} />
        )}
        {clause.role === "makes" && (
          <EffectFields spec={spec} value={clause.effect} onChange={(to) => change(formatEffect(to))} />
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
              closePopup(popup);
              change(undefined);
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
