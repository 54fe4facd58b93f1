import { type ReactNode, useEffect, useMemo, useState } from "react";
import { askRecordings } from "../../app/overview/recordings-worker";
import { useWorkbench } from "../../app/session/workbench";
import { describeError } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { type Condition, figure, formatCondition, plural, type Skill } from "../../model";
import type { ConditionList, RuleTrial, TriedCall } from "../../workers/recordings/rule-host";
import type { Truth } from "../../world";

interface RuleCountProps {
  skill: Skill;
  list: ConditionList;
  /** Undefined while the rule is unfinished or wrong. */
  condition: Condition | undefined;
  listed: Truth | undefined;
  onList(truth: Truth | undefined): void;
  onChoose(call: TriedCall): void;
}

const QUIET_MS = 80;
const VERDICTS: [truth: Truth, words: string, tone: string][] = [
  ["true", "passes", "good"],
  ["false", "breaks", "bad"],
  ["unknown", "cannot judge", "warn"],
];

/** The trial of exactly this rule on the sessions as they are. An answer to an earlier question is never given. */
function useTrial({ skill, list, condition }: RuleCountProps): { trial?: RuleTrial; failure?: string } {
  const app = useApp();
  const logs = useWorkbench(({ library, bench }) =>
    library.sessions
      .flatMap(({ id, projectId, length }) => (projectId === bench?.session.projectId ? id + length : []))
      .join(),
  );
  const text = condition && formatCondition(condition);
  const question = useMemo(() => ({ skill, list, text, logs }), [skill, list, text, logs]);
  const [answer, setAnswer] = useState<{ question: object; trial?: RuleTrial; failure?: string }>();
  useEffect(() => {
    if (!condition) return;
    let isCurrent = true;
    const ask = (): Promise<unknown> =>
      askRecordings(app, ({ rules }) => rules.trial(skill, list, condition)).then(
        (trial) => isCurrent && setAnswer({ question, trial }),
        (error: unknown) => isCurrent && setAnswer({ question, failure: describeError(error) }),
      );
    const timer = setTimeout(ask, QUIET_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [question]);
  return answer?.question === question ? answer : {};
}

function Calls({
  count,
  calls,
  label,
  onChoose,
}: RuleTrial["verdicts"][Truth] & Pick<RuleCountProps, "onChoose"> & { label: string }): ReactNode {
  return (
    <ul className="rule-calls" aria-label={label}>
      {calls.map((call) => (
        <li key={`${call.sessionId} ${call.seq}`}>
          <button type="button" className="list-row" onClick={() => onChoose(call)}>
            <span className="link truncate" title={call.sessionName}>
              {call.sessionName}
            </span>
            <span className="muted figures">event {figure(call.seq)}</span>
            {call.cause ? <span>{call.cause}</span> : <code title={call.quote}>{call.values || call.quote}</code>}
          </button>
        </li>
      ))}
      {count > calls.length && <li className="muted list-row">And {figure(count - calls.length)} more.</li>}
    </ul>
  );
}

/** How the rule fares on the calls of all the project's sessions. Each number opens its calls. */
export function RuleCount(props: RuleCountProps): ReactNode {
  const { skill, list, condition, listed, onList, onChoose } = props;
  const { trial, failure } = useTrial(props);
  const noun = skill.match?.message ? "message" : list === "ensures" ? "successful call" : "call";
  const total = VERDICTS.reduce((sum, [truth]) => sum + (trial?.verdicts[truth].count ?? 0), 0);
  const shown = listed && trial?.verdicts[listed];
  function summary(): ReactNode {
    if (!condition) return "Calls are counted once the rule is complete.";
    if (!trial) return failure === undefined ? "Counting…" : `Not counted: ${failure}`;
    if (total === 0) return `No session of this project has a ${noun} of ${skill.name}.`;
    return (
      <>
        Of {plural(total, noun)} in {plural(trial.sessionCount, "session")}, it{" "}
        {VERDICTS.map(([truth, words, tone], index) => (
          <span key={truth}>
            {["", ", ", " and "][index]}
            <button
              type="button"
              className="rule-verdict"
              data-tone={tone}
              disabled={trial.verdicts[truth].count === 0}
              aria-expanded={listed === truth && trial.verdicts[truth].count > 0}
              onClick={() => onList(listed === truth ? undefined : truth)}
            >
              {words} {figure(trial.verdicts[truth].count)}
            </button>
          </span>
        ))}
        .
      </>
    );
  }
  return (
    <div className="callout rule-count" data-tone="neutral" data-listing={listed !== undefined}>
      <p role="status">{summary()}</p>
      {shown && shown.count > 0 && (
        <Calls
          {...shown}
          label={`Calls that it ${VERDICTS.find(([truth]) => truth === listed)?.[1]}`}
          onChoose={onChoose}
        />
      )}
    </div>
  );
}
