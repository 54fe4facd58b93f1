import { Ban, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useProject } from "../../../app/session/workbench";
import { reportFailure } from "../../../app/shell/notices";
import { showForm } from "../../../app/shell/screen";
import { useApp } from "../../../app/use-app";
import {
  admitLiteral,
  asNumber,
  COMPARISONS,
  type Comparison,
  describeValues,
  type Effect,
  type FactCondition,
  type FactSpec,
  formatCondition,
  formatEffect,
  formatLiteral,
  isOpenEnded,
  isRule,
  literalOf,
  negate,
  parseLiteral,
  ruleNameOf,
  satisfies,
  specOf,
  spellOut,
  type Value,
} from "../../../model";
import { EntryBox } from "../../inspector/EntryBox";
import type { EntryPlace } from "../../inspector/refused-entries";
import { Button } from "../../widgets/Button";
import { PlaceLink } from "../../widgets/links";
import { Segmented } from "../../widgets/Segmented";
import { COMPARISON_WORDS } from "../../widgets/wording";
import { type Clause, spellClause } from "../diagram/diagram";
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
function ConditionFields({ spec, place, value: condition, onChange }: FieldProps<FactCondition>): ReactNode {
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

const NUMBER_CHANGES = { "=": "becomes", "+=": "goes up by (+=)", "-=": "goes down by (-=)" } as const;
type NumberChange = keyof typeof NUMBER_CHANGES;

function NumberEffectFields({ spec, place, value: effect, onChange }: FieldProps<Effect>): ReactNode {
  const app = useApp();
  const { key } = effect;
  const change: NumberChange = effect.op !== "shift" ? "=" : effect.by < 0 ? "-=" : "+=";
  const literal = literalOf(effect);
  const amount = effect.op === "shift" ? Math.abs(effect.by) : literal === undefined ? literal : asNumber(literal);
  const effectOf = (how: NumberChange, value: number): Effect =>
    how === "=" ? { key, op: "set", value } : { key, op: "shift", by: how === "+=" ? value : -value };
  return (
    <div className="row link-fields">
      <select
        className="input link-comparison"
        aria-label="Change"
        value={change}
        onChange={({ target }) =>
          reportFailure(app, onChange(effectOf(target.value as NumberChange, Math.abs(amount ?? 0) || 1)))
        }
      >
        {Object.entries(NUMBER_CHANGES).map(([how, words]) => (
          <option key={how} value={how}>
            {words}
          </option>
        ))}
      </select>
      <ValueField
        spec={spec}
        place={place}
        value={amount}
        isNumeric
        onChange={(to) => onChange(effectOf(change, Number(to)))}
      />
    </div>
  );
}

function EffectFields({ spec, place, value: effect, onChange }: FieldProps<Effect>): ReactNode {
  const app = useApp();
  const { key } = effect;
  const value = literalOf(effect);
  if (spec.type === "number" || effect.op === "shift" || (spec.type === "any" && typeof value === "number"))
    return <NumberEffectFields spec={spec} place={place} value={effect} onChange={onChange} />;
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

/** The condition, if it is one that these controls can change without losing any of it. */
function editableCondition(clause: Clause): FactCondition | undefined {
  if (!("condition" in clause) || isRule(clause.condition)) return undefined;
  return "placeholder" in clause.condition ? undefined : clause.condition;
}

export function LinkEditor({ popup }: { popup: Popup & { type: "link" } }): ReactNode {
  const app = useApp();
  const project = useProject();
  const { link, at } = popup;
  const skill = project.skills.get(link.skill);
  const clause = clauseAt(project, link);
  const [key] = useState(clause?.key);
  if (!skill || !clause || clause.key !== key) return null;
  const spec = specOf(project, key ?? "");
  const condition = editableCondition(clause);
  const effect =
    clause.role === "makes" && (clause.effect.op === "shift" || !isOpenEnded(clause.effect))
      ? clause.effect
      : undefined;
  const isForForm = !condition && !effect && clause.role !== "senses";
  const rule = "condition" in clause && isRule(clause.condition) ? clause.condition : undefined;
  const change = (replacement: string | undefined): Promise<void> => changeLink(app, skill.name, clause, replacement);
  const place = {
    id: `link ${skill.name} ${clause.role} ${itemOf(clause)}`,
    owner: `${skill.name} ${clause.role} ${key ?? spellClause(clause)}`,
    show: () => openLink(app, link),
  };
  const line = skill.lines[`${FIELDS[clause.role]}.${clause.index}`] ?? skill.place.line;
  return (
    <CanvasPopover label="Change the link" at={at} onClose={() => closePopup(app, popup)}>
      <div className="stack">
        <p className="link-clause">
          {skill.name} <span className="muted">{clause.role}</span> <strong>{spellClause(clause)}</strong>
        </p>
        {rule && ruleNameOf(rule) !== undefined && <code className="link-clause small">{spellOut(rule)}</code>}
        {condition && (
          <ConditionFields spec={spec} place={place} value={condition} onChange={(to) => change(formatCondition(to))} />
        )}
        {effect && (
          <EffectFields spec={spec} place={place} value={effect} onChange={(to) => change(formatEffect(to))} />
        )}
        <div className="row wrap">
          {condition && "value" in condition && (
            <Button icon={Ban} onClick={() => change(formatCondition(negate(condition)))}>
              Negate
            </Button>
          )}
          {isForForm && (
            <Button
              icon={Pencil}
              onClick={() => {
                closePopup(app, popup);
                showForm(app, { kind: "skill", id: skill.name });
              }}
            >
              Edit in the form
            </Button>
          )}
          <Button
            icon={Trash2}
            onClick={() => {
              closePopup(app, popup);
              return change(undefined);
            }}
          >
            {rule ? "Delete rule" : isForForm && clause.role === "makes" ? "Delete effect" : "Delete link"}
          </Button>
        </div>
        <p className="small truncate">
          <PlaceLink place={{ file: skill.place.file, line }} />
        </p>
      </div>
    </CanvasPopover>
  );
}
