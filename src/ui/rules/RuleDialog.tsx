import { type ReactNode, useMemo, useState } from "react";
import { openSession } from "../../app/session/actions";
import { useOwnProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { select } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { formatCondition, freeName, parseCondition, ruleNameOf } from "../../model";
import type { RecordedData, TriedCall } from "../../workers/recordings/rule-host";
import { conditionOf, draftOf, emptyRule, placeIn, type RuleDraft } from "./drafts";
import { fieldNameOf, type PickedField } from "./picked-field";
import { RequirementFields } from "./RequirementFields";
import { RuleBody } from "./RuleBody";
import { RuleCount } from "./RuleCount";
import { expressionOf, firstRequirement, operandsFor, type Requirement } from "./requirement";
import { changeRuleWork, type KeptRule } from "./rule-work";
import { TargetDialog } from "./TargetDialog";
import type { Target } from "./target";

interface RuleDialogProps {
  target: Target;
  data: RecordedData | undefined;
  picked: PickedField | undefined;
  kept: KeptRule | undefined;
}

const MEANINGS: Record<string, string> = {
  preconditions: "It must hold before the call.",
  ensures: "It must hold of a successful call's result.",
  serious_if: "Unless it holds, an audit reports a broken rule of this skill only as an info.",
};

function firstRule({ item, skill }: Target, picked: PickedField | undefined): KeptRule {
  if (!picked) {
    const written = item === undefined ? undefined : parseCondition(item, { placeholders: true, stale: true });
    return { draft: written?.ok ? draftOf(written.value) : emptyRule(), requirement: undefined, listed: undefined };
  }
  const requirement = firstRequirement(picked);
  const taken = [...(skill?.preconditions ?? []), ...(skill?.ensures ?? [])].map(ruleNameOf);
  const name = freeName(fieldNameOf(picked).replace(/[^\p{L}\p{N}]+/gu, "-"), (each) => taken.includes(each));
  return { draft: { ...emptyRule(), name, text: expressionOf(picked, requirement) }, requirement, listed: undefined };
}

/** Makes or changes a rule, and tries it on the recorded calls as it is typed. */
export function RuleDialog({ target, data, picked, kept }: RuleDialogProps): ReactNode {
  const [app, project] = [useApp(), useOwnProject()];
  const [rule, setRule] = useState(() => kept ?? firstRule(target, picked));
  const { draft, requirement, listed } = rule;
  const { skill, field, item } = target;
  const context = { ...placeIn(skill, field), project, data };
  const operands = useMemo(() => (picked ? operandsFor(project, picked, data) : []), [project, picked, data]);
  const written = conditionOf(draft, context, field === "when");
  // Its name and its words change no verdict, so typing them starts no count.
  const tested = conditionOf({ ...draft, name: "", say: "", level: "error" }, context, field === "when");
  const change = (next: Partial<RuleDraft>): void => setRule((now) => ({ ...now, draft: { ...now.draft, ...next } }));

  function choose(from: PickedField, next: Requirement): void {
    setRule({ ...rule, requirement: next, draft: { ...draft, form: "rule", text: expressionOf(from, next) } });
  }
  async function goTo({ sessionId, seq }: TriedCall): Promise<void> {
    changeRuleWork(app, { kept: rule, isAside: true });
    await openSession(app, sessionId, { position: seq });
    select(app, { kind: "event", id: String(seq) });
  }

  return (
    <TargetDialog
      title={picked ? "Require that…" : item === undefined ? "Add a rule" : "Change the rule"}
      meaning={MEANINGS[field] ?? "It is a condition on facts."}
      noun="rule"
      target={target}
      text={written?.ok ? formatCondition(written.value) : undefined}
      problem={written?.ok === false ? written.problem : undefined}
    >
      {picked && requirement && (
        <RequirementFields
          picked={picked}
          operands={operands}
          requirement={requirement}
          onChange={(next) => choose(picked, next)}
        />
      )}
      <RuleBody draft={draft} context={context} onChange={change} />
      {skill && (
        <RuleCount
          skill={skill}
          list={field === "ensures" ? "ensures" : "preconditions"}
          condition={tested?.ok ? tested.value : undefined}
          listed={listed}
          onList={(truth) => setRule({ ...rule, listed: truth })}
          onChoose={(call) => reportFailure(app, goTo(call))}
        />
      )}
      <div className="rule-fields">
        <label className="field">
          <span>Name</span>
          <input
            className="input"
            spellCheck={false}
            value={draft.name}
            onChange={({ target }) => change({ name: target.value })}
          />
        </label>
        <label className="field rule-wide">
          <span>Say when it is broken</span>
          <input className="input" value={draft.say} onChange={({ target }) => change({ say: target.value })} />
        </label>
        <label className="field">
          <span>Level</span>
          <select
            className="input"
            value={draft.level}
            onChange={({ target }) => change({ level: target.value as RuleDraft["level"] })}
          >
            <option value="error">Error</option>
            <option value="mendable">Error, unless mended later</option>
            <option value="warning">Warning: only reported</option>
          </select>
        </label>
      </div>
    </TargetDialog>
  );
}
