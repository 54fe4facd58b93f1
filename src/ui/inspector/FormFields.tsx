import { Plus, X } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { type App, perApp } from "../../app/app";
import { edit } from "../../app/project/editing";
import { currentBench, useProject } from "../../app/session/workbench";
import { describeError, reportFailure } from "../../app/shell/notices";
import { showForm } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import type { FieldSpec } from "../../model";
import { canonicalDuration, type FieldValue, type Subject } from "../../model";
import { historyMove } from "../editor/history-keys";
import { ParameterFields } from "../objects/ParameterFields";
import { ItemCard, type ItemKind, summaryOf } from "../rules/ItemCard";
import { type ListPlace, startRuleTask } from "../rules/rule-work";
import { Button } from "../widgets/Button";
import { termOf } from "../widgets/terms";
import { CostField } from "./CostField";
import { EntryBox, Refusal } from "./EntryBox";
import { type Entry, editsFor } from "./form-edits";
import { type Form, itemsOf, textOf } from "./form-values";
import type { EntryPlace } from "./refused-entries";
import "./forms.css";

const unsettledOf = perApp(() => new Set<Promise<unknown>>());

/** Each entry is checked against the project as those before it left it. A lone one gets in line at once, ahead of a save. */
async function apply(app: App, subject: Subject, label: string, entry: Entry): Promise<void> {
  const run = async (): Promise<void> => {
    const edits = editsFor(currentBench(app).project, subject, entry);
    if (!edits.ok) throw new Error(edits.problem);
    await edit(app, `changing ${label.toLowerCase()} of ${subject.name || "the project"}`, edits.value);
  };
  const applied = unsettledOf(app).size === 0 ? run() : Promise.allSettled(unsettledOf(app)).then(run);
  unsettledOf(app).add(applied);
  await applied.finally(() => unsettledOf(app).delete(applied));
}

interface ControlProps {
  field: FieldSpec;
  /** Given where the field is a project item's, and so may hold rules. */
  list?: ListPlace;
  place: EntryPlace;
  value: FieldValue | undefined;
  describedBy: string;
  enter(text: string, item?: string): Promise<void>;
  /** Like `enter`, for a control that has no text to keep: a refusal is shown under the field. */
  attempt(text: string, item?: string): void;
}

const ADDITIONS = { rule: "Rule", effect: "Computed", let: "Name an expression" };

/** What a list holds besides lines, which a dialog edits. */
function itemKindOf(list: ListPlace | undefined, { vocabulary }: FieldSpec): ItemKind | undefined {
  if (vocabulary === "condition" || vocabulary === "trigger-condition") return "rule";
  if (list?.subject.kind !== "skill") return undefined;
  return list.field === "let" ? "let" : vocabulary === "effect" ? "effect" : undefined;
}

function ListControl({ field, list, place, value, describedBy, enter, attempt }: ControlProps): ReactNode {
  const app = useApp();
  const { label, vocabulary } = field;
  const kind = itemKindOf(list, field);
  const rows = itemsOf(value).map((item, index) => ({
    item,
    number: index + 1,
    summary: kind && summaryOf(kind, item),
  }));
  const shared = { describedBy, vocabulary, subject: list?.subject };
  return (
    <>
      {rows.map(({ item, number, summary }) => (
        <div key={number} className="form-item">
          {summary && kind ? (
            <ItemCard kind={kind} place={list && { ...list, item }} summary={summary} />
          ) : (
            <EntryBox
              {...shared}
              place={{ ...place, id: `${place.id} ${item}` }}
              label={`${label} ${number}`}
              value={item}
              onEnter={(text) => enter(text, item)}
            />
          )}
          <Button icon={X} aria-label={`Remove ${summary?.title ?? item}`} onClick={() => attempt("", item)} />
        </div>
      ))}
      <div className="form-addition">
        {kind !== "let" && (
          <div>
            <EntryBox
              {...shared}
              place={place}
              label={`Add to ${label.toLowerCase()}`}
              placeholder="Add…"
              value={undefined}
              onEnter={enter}
            />
          </div>
        )}
        {kind && list && (
          <Button
            icon={Plus}
            aria-label={kind === "let" ? undefined : `${ADDITIONS[kind]} for ${label.toLowerCase()}`}
            onClick={() => startRuleTask(app, { kind, ...list })}
          >
            {ADDITIONS[kind]}
          </Button>
        )}
      </div>
    </>
  );
}

function ChoiceControl({
  field: { label, fallback, vocabulary },
  value,
  describedBy,
  attempt,
}: ControlProps): ReactNode {
  const app = useApp();
  const text = textOf(value);
  const choices = typeof vocabulary === "object" ? vocabulary.filter((word) => word !== fallback || word === text) : [];
  return (
    <select
      className="input"
      aria-label={label}
      aria-describedby={describedBy}
      value={text}
      onChange={(event) => attempt(event.target.value)}
      onKeyDown={(event) => reportFailure(app, Promise.resolve(historyMove(app, event.nativeEvent)?.()))}
    >
      <option value="">{fallback} (default)</option>
      {choices.map((word) => (
        <option key={word}>{word}</option>
      ))}
    </select>
  );
}

function TextControl({ field, place, value, describedBy, enter }: ControlProps): ReactNode {
  return (
    <EntryBox
      label={field.label}
      place={place}
      describedBy={describedBy}
      value={textOf(value)}
      placeholder={field.fallback && `${field.fallback} (default)`}
      vocabulary={field.vocabulary}
      isParagraph={field.shape === "paragraph"}
      onEnter={enter}
    />
  );
}

const CONTROLS = { list: ListControl, choice: ChoiceControl, words: TextControl, paragraph: TextControl };

interface FormFieldProps extends Pick<ControlProps, "field" | "list" | "place" | "value"> {
  /** Empty text removes the field, or the list's `item`. Rejects with the reason why it cannot be taken. */
  onEnter(text: string, item?: string): Promise<void>;
}

export function FormField({ field, list, place, value, onEnter }: FormFieldProps): ReactNode {
  const id = useId();
  const [problem, setProblem] = useState<string>();
  const Control = field.shape ? CONTROLS[field.shape] : TextControl;
  function enter(text: string, item?: string): Promise<void> {
    setProblem(undefined);
    return onEnter(field.isDuration ? canonicalDuration(text) : text, item);
  }
  const attempt = (text: string, item?: string): void =>
    void enter(text, item).catch((error: unknown) => setProblem(describeError(error)));
  return (
    <div className="form-field" data-shape={field.shape}>
      <p className="form-label">
        <strong data-term={termOf(field.label)}>{field.label}</strong>{" "}
        <span id={id} className="muted small">
          {field.meaning}
        </span>
      </p>
      <Control field={field} list={list} place={place} value={value} describedBy={id} enter={enter} attempt={attempt} />
      <Refusal>{problem}</Refusal>
    </div>
  );
}

export function FormFields({ subject, form }: { subject: Subject; form: Form }): ReactNode {
  const app = useApp();
  const { kind, name: id } = subject;
  const { skills } = useProject();
  const skill = kind === "skill" ? skills.get(id) : undefined;
  const show = (): void => showForm(app, kind === "world" ? undefined : { kind, id });
  return (
    <div className="section form-fields">
      {skill && skill.parameters.length > 0 && <ParameterFields skill={skill} />}
      {Object.entries(form.fields).map(([name, field]) => {
        // A skill's parameters come first once it has any, since the other fields use them.
        if (skill && name === "for")
          return skill.parameters.length === 0 && <ParameterFields key={name} skill={skill} />;
        const box = (
          <FormField
            key={name}
            field={field}
            list={{ subject, field: name }}
            place={{ id: `${kind} ${id} ${name}`, owner: id || "The project", show }}
            value={form.values[name]}
            onEnter={(text, item) => apply(app, subject, field.label, { field: name, text, item })}
          />
        );
        return skill && name === "cost" ? (
          <CostField key={name} skill={skill}>
            {box}
          </CostField>
        ) : (
          box
        );
      })}
    </div>
  );
}
