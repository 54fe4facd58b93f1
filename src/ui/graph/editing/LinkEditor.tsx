import { Ban, Braces, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { writtenSpecOf } from "../../../app/session/fact-list";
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
  isRule,
  isShift,
  literalOf,
  negate,
  type Parameter,
  parameterAt,
  parseLiteral,
  ruleNameOf,
  type Skill,
  satisfies,
  spellOut,
  type Value,
} from "../../../model";
import { EntryBox } from "../../inspector/EntryBox";
import type { EntryPlace } from "../../inspector/refused-entries";
import { KeyObjects } from "../../objects/KeyObjects";
import { namedObjectsOf } from "../../objects/named-objects";
import { Button } from "../../widgets/Button";
import { PlaceLink } from "../../widgets/links";
import { Segmented } from "../../widgets/Segmented";
import { COMPARISON_WORDS } from "../../widgets/wording";
import { spellClause } from "../diagram/clauses";
import type { Clause } from "../diagram/diagram";
import { CanvasPopover } from "./CanvasPopover";
import { changeLink, openLink } from "./link-actions";
import { clauseAt, FIELDS, itemOf, likelyCondition, parametersFor } from "./links";
import { closePopup, type Popup, showPopup } from "./popups";

/** What a fact is compared with or given: a value, or the argument that `placeholder` names. */
interface Operand {
  value: Value;
  placeholder?: string;
}

const argument = (placeholder: string): Operand => ({ value: `{${placeholder}}`, placeholder });

function operandOf(effect: Effect): Operand | undefined {
  if (effect.op === "copy") return argument(effect.placeholder);
  const value = effect.op === "shift" ? Math.abs(effect.by) : literalOf(effect);
  return value === undefined ? undefined : { value };
}

const assignment = (key: string, { value, placeholder }: Operand): Effect =>
  placeholder === undefined ? { key, op: "set", value } : { key, op: "copy", placeholder };

interface FieldProps<T> {
  spec: FactSpec;
  parameters: readonly Parameter[];
  place: EntryPlace;
  value: T;
  onChange(value: T): Promise<void>;
}

function ValueField({
  spec,
  parameters,
  place,
  value: operand,
  onChange,
  isNumeric,
}: Omit<FieldProps<Operand>, "value"> & { value: Operand | undefined; isNumeric?: boolean }): ReactNode {
  const app = useApp();
  const spelt = !operand ? "" : operand.placeholder ? `{${operand.placeholder}}` : formatLiteral(operand.value);
  const offered = parametersFor(spec, parameters).map(({ name }) => `{${name}}`);
  const argumentIn = (text: string): Operand | undefined =>
    offered.includes(text) ? argument(text.slice(1, -1)) : undefined;
  if (spec.type === "list") {
    return (
      <select
        className="input grow link-value"
        aria-label="Value"
        value={spelt}
        onChange={({ target }) =>
          reportFailure(app, onChange(argumentIn(target.value) ?? { value: parseLiteral(target.value) }))
        }
      >
        {[...new Set([...offered, ...(spec.values ?? []).map(formatLiteral), spelt])].map((option) => (
          <option key={option} value={option} disabled={option === ""}>
            {option || "choose a value"}
          </option>
        ))}
      </select>
    );
  }
  async function enter(text: string): Promise<void> {
    const named = argumentIn(text);
    if (named) return onChange(named);
    const literal = parseLiteral(text);
    const typed = text === "" ? undefined : isNumeric ? asNumber(literal) : admitLiteral(spec, literal);
    if (typed === undefined) throw new Error(`It takes ${isNumeric ? "a number" : describeValues(spec)}.`);
    await onChange({ value: typed });
  }
  return (
    <div className="stack grow link-value">
      <EntryBox
        label="Value"
        place={place}
        placeholder={describeValues(spec)}
        vocabulary={offered.length > 0 ? offered : undefined}
        value={spelt}
        onEnter={enter}
      />
    </div>
  );
}

/** The controls follow the fact's type, so a link that was made before the type changed can be brought in line. */
function ConditionFields({ value: condition, onChange, ...field }: FieldProps<FactCondition>): ReactNode {
  const { spec } = field;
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
        onChange={(event) =>
          reportFailure(app, onChange({ ...compared, key, op: event.target.value as Comparison, value }))
        }
      >
        {COMPARISONS.slice(0, isOrdered ? undefined : 2).map((each) => (
          <option key={each} value={each}>
            {COMPARISON_WORDS[each]}
          </option>
        ))}
      </select>
      <ValueField
        {...field}
        value={compared}
        isNumeric={op !== "==" && op !== "!="}
        onChange={(to) => onChange({ key, op, ...to })}
      />
    </div>
  );
}

const NUMBER_CHANGES = { "=": "becomes", "+=": "goes up by (+=)", "-=": "goes down by (-=)" } as const;
type NumberChange = keyof typeof NUMBER_CHANGES;

function NumberEffectFields({ value: effect, onChange, ...field }: FieldProps<Effect>): ReactNode {
  const app = useApp();
  const { key } = effect;
  const sign = effect.op === "shift" ? effect.by : effect.op === "copy" ? effect.sign : undefined;
  const change: NumberChange = sign === undefined ? "=" : sign < 0 ? "-=" : "+=";
  const operand = operandOf(effect);
  const number = operand && asNumber(operand.value);
  const amount = operand?.placeholder ? operand : number === undefined ? undefined : { value: number };
  function effectOf(how: NumberChange, to: Operand): Effect {
    if (how === "=") return assignment(key, to);
    const { value, placeholder } = to;
    const sign = how === "+=" ? 1 : -1;
    return placeholder ? { key, op: "copy", placeholder, sign } : { key, op: "shift", by: sign * Number(value) };
  }
  const kept = amount?.placeholder ? amount : { value: Math.abs(number ?? 0) || 1 };
  return (
    <div className="row link-fields">
      <select
        className="input link-comparison"
        aria-label="Change"
        value={change}
        onChange={({ target }) => reportFailure(app, onChange(effectOf(target.value as NumberChange, kept)))}
      >
        {Object.entries(NUMBER_CHANGES).map(([how, words]) => (
          <option key={how} value={how}>
            {words}
          </option>
        ))}
      </select>
      <ValueField {...field} value={amount} isNumeric onChange={(to) => onChange(effectOf(change, to))} />
    </div>
  );
}

function EffectFields({ value: effect, onChange, ...field }: FieldProps<Effect>): ReactNode {
  const { spec } = field;
  const app = useApp();
  const { key } = effect;
  const operand = operandOf(effect);
  const value = operand?.value;
  if (spec.type === "number" || isShift(effect) || (spec.type === "any" && typeof value === "number"))
    return <NumberEffectFields {...field} value={effect} onChange={onChange} />;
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
        {...field}
        value={operand?.placeholder || admitLiteral(spec, value ?? "") !== undefined ? operand : undefined}
        onChange={(to) => onChange(assignment(key, to))}
      />
    </div>
  );
}

/** The one-line condition or effect, if these controls can change it without losing any of it. */
function editable(skill: Skill, clause: Clause): { condition?: FactCondition; effect?: Effect } {
  const isOwn = (item: FactCondition | Effect): boolean =>
    !("placeholder" in item) || parameterAt(skill, item.placeholder ?? "") !== undefined;
  if (clause.role === "makes") return clause.effect.op !== "compute" && isOwn(clause.effect) ? clause : {};
  if (!("condition" in clause) || isRule(clause.condition)) return {};
  return isOwn(clause.condition) ? { condition: clause.condition } : {};
}

export function LinkEditor({ popup }: { popup: Popup & { type: "link" } }): ReactNode {
  const app = useApp();
  const project = useProject();
  const { link, at } = popup;
  const skill = project.skills.get(link.skill);
  const clause = clauseAt(project, link);
  const [key] = useState(clause?.key);
  if (!skill || !clause || clause.key !== key) return null;
  const { condition, effect } = editable(skill, clause);
  const written = (condition ?? effect)?.key ?? (clause.role === "senses" ? clause.template : undefined);
  const withKey = (key: string): string =>
    condition ? formatCondition({ ...condition, key }) : effect ? formatEffect({ ...effect, key }) : key;
  const alone = {
    ...skill,
    preconditions: condition ? [condition] : [],
    postconditions: effect ? [effect] : [],
    observes: [],
  };
  const object = namedObjectsOf(project, alone).find(({ isLikely }) => isLikely)?.object;
  const isForForm = !condition && !effect && clause.role !== "senses";
  const rule = "condition" in clause && isRule(clause.condition) ? clause.condition : undefined;
  const change = (replacement: string | undefined): Promise<void> => changeLink(app, skill.name, clause, replacement);
  const place = {
    id: `link ${skill.name} ${clause.role} ${itemOf(clause)}`,
    owner: `${skill.name} ${clause.role} ${key ?? spellClause(clause)}`,
    show: () => openLink(app, link),
  };
  const field = { spec: writtenSpecOf(project, written ?? ""), parameters: skill.parameters, place };
  const line = skill.lines[`${FIELDS[clause.role]}.${clause.index}`] ?? skill.place.line;
  return (
    <CanvasPopover label="Change the link" at={at} onClose={() => closePopup(app, popup)}>
      <div className="stack">
        <p className="link-clause">
          {skill.name} <span className="muted">{clause.role}</span> <strong>{spellClause(clause)}</strong>
        </p>
        {rule && ruleNameOf(rule) !== undefined && <code className="link-clause small">{spellOut(rule)}</code>}
        {written !== undefined && (
          <KeyObjects
            factKey={written}
            parameters={skill.parameters}
            onChange={(to) => reportFailure(app, change(withKey(to)))}
          />
        )}
        {condition && <ConditionFields {...field} value={condition} onChange={(to) => change(formatCondition(to))} />}
        {effect && <EffectFields {...field} value={effect} onChange={(to) => change(formatEffect(to))} />}
        <div className="row wrap">
          {condition && "value" in condition && (
            <Button icon={Ban} onClick={() => change(formatCondition(negate(condition)))}>
              Negate
            </Button>
          )}
          {object !== undefined && (
            <Button icon={Braces} onClick={() => showPopup(app, { type: "parameter", skill: skill.name, object })}>
              Make {object} a parameter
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
            {rule
              ? "Delete rule"
              : clause.role === "costs"
                ? "Delete cost"
                : isForForm && clause.role === "makes"
                  ? "Delete effect"
                  : "Delete link"}
          </Button>
        </div>
        <p className="small truncate">
          <PlaceLink place={{ file: skill.place.file, line }} />
        </p>
      </div>
    </CanvasPopover>
  );
}
