import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import {
  type CallSite,
  describeEvidence,
  describeException,
  describeOrdering,
  type LearnedRule,
  type RuleException,
  type StatedRule,
  skillNamesFor,
} from "../../analysis/learning";
import { showCall } from "../../app/learned-rules/learned-rules";
import { useRecordings } from "../../app/overview/recordings";
import { useOwnProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { showForm } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure, inWords } from "../../model";
import { Section } from "../widgets/Section";

function Calls({
  label,
  rule,
  calls,
}: {
  label: string;
  rule: LearnedRule;
  calls: readonly (CallSite<string> | RuleException<string>)[];
}): ReactNode {
  const app = useApp();
  const names = new Map(useRecordings().map(({ id, name }) => [id, name]));
  return (
    <ul className="learned-calls-list" aria-label={label}>
      {calls.map((call) => (
        <li key={`${call.episode} ${call.seq}`} data-tone={"cause" in call ? "bad" : "good"}>
          <button type="button" title={call.quote} onClick={() => reportFailure(app, showCall(app, rule, call))}>
            {"cause" in call ? <X className="toned" /> : <Check className="toned" />}
            <span className="truncate link">{names.get(call.episode)}</span>
            {"cause" in call && <span>{describeException(rule, call.cause)}</span>}
            <code className="truncate muted">{call.quote}</code>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function SkillLink({ skill }: { skill: string }): ReactNode {
  const app = useApp();
  return (
    <button type="button" className="link" onClick={() => showForm(app, { kind: "skill", id: skill })}>
      {skill}
    </button>
  );
}

function Outcome({ rule, stated }: { rule: LearnedRule; stated: StatedRule | undefined }): ReactNode {
  const project = useOwnProject();
  if (stated) {
    return (
      <Section title="In the project">
        <p>
          The skill <SkillLink skill={stated.skill} /> asks for this, in <code>{stated.rule}</code>.
        </p>
      </Section>
    );
  }
  const skillOf = skillNamesFor(project, [rule.before, rule.after]);
  const added = [...skillOf.values()].filter((name) => !project.skills.has(name));
  return (
    <Section title="If you accept it">
      <p>
        {added.length > 0 && `The project gains the ${added.length > 1 ? "skills" : "skill"} ${inWords(added)}. `}
        The skill {skillOf.get(rule.after)} gets this rule, and a call that breaks it is an error in an audit. It is
        what the agent usually did, which may not be what it should do.
      </p>
    </Section>
  );
}

export function RuleEvidence({
  rule,
  stated,
}: {
  rule: LearnedRule<string>;
  stated: StatedRule | undefined;
}): ReactNode {
  const { broken, exceptions, examples } = rule;
  return (
    <section className="scroll learned-evidence" aria-label={`Evidence: ${describeOrdering(rule)}`}>
      <Section title="Exceptions">
        {broken === 0 ? (
          <p className="muted">None: every call kept it.</p>
        ) : (
          <Calls label="Exceptions" rule={rule} calls={exceptions} />
        )}
        {broken > exceptions.length && (
          <p className="muted">
            These are the first {figure(exceptions.length)} of {figure(broken)}. Once the rule is accepted, the overview
            shows them all.
          </p>
        )}
      </Section>
      <Section title="Support">
        <p>{describeEvidence(rule)}</p>
        <Calls label="Calls that kept it" rule={rule} calls={examples} />
      </Section>
      <Outcome rule={rule} stated={stated} />
    </section>
  );
}
