import { type ReactNode, useId, useMemo, useState } from "react";
import type { App } from "../../app/app";
import { inject } from "../../app/inject/inject";
import { BLANK_INJECTION, type Injection } from "../../app/inject/injection";
import { likelySources, listedKeys, projectSignals } from "../../app/session/fact-list";
import { currentBench, useBench, useProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { showDialog, useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import {
  DEFAULT_SOURCE,
  type FactSpec,
  formatLiteral,
  formatValue,
  memberKey,
  objectFamilyOf,
  type Parsed,
  parsed,
  specOf,
  summarizeValue,
  unreadable,
} from "../../model";
import { beliefOf } from "../../world";
import { KeyObjects } from "../objects/KeyObjects";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { Segmented } from "../widgets/Segmented";
import { termOf } from "../widgets/terms";
import { describeLifetime } from "./fact-wording";
import { InjectPreview, useForecast } from "./InjectPreview";

const TYPES = { observe: "Observation", infer: "Inference", retract: "Retraction", signal: "Signal" } as const;
const TYPE_MEANINGS: Record<Injection["type"], string> = {
  observe: "Something that a sensor or a person saw.",
  infer: "A model's guess. It counts only where the fact accepts guesses, and for 90% at most.",
  retract: "Forgets every report of a fact.",
  signal: "Something that happened, for state machines and triggers to react to.",
};
const MOST_SUGGESTIONS = 50;

/** The value and source that suit a fact. A yes-or-no fact starts at the opposite of what is believed. */
function defaultsFor(app: App, subject: string): Pick<Injection, "subject" | "value" | "source"> {
  const { project, world } = currentBench(app);
  const believed = beliefOf(project, world, subject).value;
  // A record or a long text would fill the box, and is not something to retype.
  const held = typeof believed === "string" && summarizeValue(believed) !== believed ? undefined : believed;
  const value = typeof held === "boolean" ? !held : (held ?? specOf(project, subject).values?.[0]);
  const source = likelySources(project, world.facts, subject)[0] ?? DEFAULT_SOURCE;
  const isText = specOf(project, subject).type === "text";
  return { subject, source, value: value === undefined ? "" : isText ? String(value) : formatLiteral(value) };
}

function firstKey(app: App): string {
  const { project, world } = currentBench(app);
  const { selection } = useScreen.of(app).getState();
  const family = selection?.kind === "fact" && selection.id.includes("*") && objectFamilyOf(project, selection.id);
  if (family)
    return memberKey(
      family,
      family.axes.map(({ objects }) => objects[0] ?? ""),
    );
  if (selection?.kind === "fact") return selection.id;
  return listedKeys(project, world.facts).find((key) => specOf(project, key).kind !== "machine") ?? "";
}

/** The fields that this type of event has, without stray spaces. */
function injectionOf(form: Injection, spec: FactSpec): Parsed<Injection> {
  const { type } = form;
  const base = { ...BLANK_INJECTION, type, subject: form.subject.trim(), source: form.source.trim() };
  if (base.subject === "") return unreadable(type === "signal" ? "name the signal" : "name a fact");
  if (type === "signal" || type === "retract") return parsed(base);
  if (form.value.trim() === "") return unreadable(`give ${base.subject} a value`);
  return parsed({
    ...base,
    value: spec.type === "text" ? `"${form.value}"` : form.value.trim(),
    confidence: form.confidence.trim(),
    delay: form.delay.trim(),
    lifetime: form.lifetime.trim(),
  });
}

interface TextFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  suggestions?: readonly string[];
  onChange(text: string): void;
}

function TextField({ label, value, placeholder, suggestions = [], onChange }: TextFieldProps): ReactNode {
  const listId = useId();
  const fitting =
    suggestions.length > MOST_SUGGESTIONS ? suggestions.filter((text) => text.includes(value)) : suggestions;
  return (
    <div>
      <label className="field">
        <span data-term={termOf(label)}>{label}</span>
        <input
          className="input"
          list={suggestions.length > 0 ? listId : undefined}
          autoComplete="off"
          spellCheck={false}
          value={value}
          placeholder={placeholder}
          onChange={(event) => onChange(event.target.value)}
        />
      </label>
      <datalist id={listId}>
        {fitting.slice(0, MOST_SUGGESTIONS).map((text) => (
          <option key={text} value={text} />
        ))}
      </datalist>
    </div>
  );
}

function ValueField({ spec, ...field }: { spec: FactSpec } & Pick<TextFieldProps, "value" | "onChange">): ReactNode {
  if (!spec.values) {
    const suggestions = spec.kind === "flag" ? ["true", "false"] : [];
    return <TextField label={spec.type === "number" ? "Value (a number)" : "Value"} {...{ suggestions, ...field }} />;
  }
  return (
    <label className="field">
      <span>Value</span>
      <select className="input" value={field.value} onChange={(event) => field.onChange(event.target.value)}>
        {spec.values.map(formatLiteral).map((literal, index) => (
          <option key={literal} value={literal}>
            {formatValue(spec.values?.[index] ?? literal)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function InjectDialog(): ReactNode {
  const app = useApp();
  const project = useProject();
  const facts = useBench(({ world }) => world.facts);
  const [form, setForm] = useState(() => ({ ...BLANK_INJECTION, ...defaultsFor(app, firstKey(app)) }));
  const change = (fields: Partial<Injection>): void => setForm({ ...form, ...fields });
  const key = form.subject.trim();
  const spec = specOf(project, key);
  const keys = useMemo(() => listedKeys(project, facts), [project, facts]);
  const injection = useMemo(() => injectionOf(form, spec), [form, spec]);
  const forecast = useForecast(injection);
  const isSignal = form.type === "signal";
  const isRefused = forecast.ok && forecast.value.notes.some(({ kind }) => kind === "rejected");
  const close = (): void => showDialog(app, undefined);
  const bind = (field: Exclude<keyof Injection, "type">): Pick<TextFieldProps, "value" | "onChange"> => ({
    value: form[field],
    onChange: (text) => change({ [field]: text }),
  });

  function changeType(type: Injection["type"]): void {
    if (type === "signal") change({ type, subject: projectSignals(project)[0] ?? "", source: DEFAULT_SOURCE });
    else change({ type, ...(isSignal && defaultsFor(app, firstKey(app))) });
  }

  return (
    <Dialog title="Inject an event" onClose={close}>
      <form
        className="stack inject-form"
        onSubmit={(event) => {
          event.preventDefault();
          if (!injection.ok || !forecast.ok) return;
          reportFailure(app, inject(app, injection.value));
          close();
        }}
      >
        <Segmented label="Kind of event" value={form.type} options={TYPES} onChange={changeType} />
        <p className="muted">{TYPE_MEANINGS[form.type]}</p>
        <div className="inject-fields">
          {isSignal ? (
            <TextField label="Name" suggestions={projectSignals(project)} {...bind("subject")} />
          ) : (
            <TextField
              label="Fact"
              suggestions={keys}
              value={form.subject}
              onChange={(subject) => change({ ...defaultsFor(app, subject.trim()), subject })}
            />
          )}
          <TextField label="Source" suggestions={likelySources(project, facts, key)} {...bind("source")} />
          {(form.type === "observe" || form.type === "infer") && (
            <>
              <ValueField spec={spec} {...bind("value")} />
              <TextField label="Confidence" placeholder="1, or such as 0.9 or 90%" {...bind("confidence")} />
              <TextField label="Delay (seen this long ago)" placeholder="none, or such as 5s" {...bind("delay")} />
              <TextField label="Own lifetime" placeholder={describeLifetime(spec)} {...bind("lifetime")} />
            </>
          )}
        </div>
        {!isSignal && <KeyObjects factKey={key} onChange={(subject) => change(defaultsFor(app, subject))} />}
        <h3 className="eyebrow">If you send it</h3>
        <InjectPreview injection={injection} forecast={forecast} />
        <div className="dialog-actions">
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" look="primary" disabled={!forecast.ok}>
            {isRefused ? "Send anyway" : "Send"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
