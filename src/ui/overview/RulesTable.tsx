import { type ReactNode, useMemo } from "react";
import { type Rewards, type RuleRow, rewardsOf } from "../../analysis";
import { useRuleSet } from "../../app/project/rule-set";
import { showForm } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure, plural } from "../../model";
import { type AuditedSession, type RuleColumn, sortedRules, useArrangement } from "./arrangement";
import { RewardStrip, RuleStrip, usePointedSession } from "./SessionStrip";
import { SortButton } from "./SortButton";

const HEADINGS: [column: RuleColumn, heading: string, meaning?: string][] = [
  ["rule", "Rule"],
  ["skill", "Skill"],
  ["checked", "Checked", "Calls or messages that the rule was checked on"],
  ["broken", "Broken", "Those that broke it"],
  ["unknown", "Unknown", "Those on which it could not be judged"],
  ["sessions", "Sessions", "Sessions that broke it"],
  ["rewardIfBroken", "Reward if broken", "The mean reward of the sessions that broke it"],
  ["rewardIfKept", "If kept", "The mean reward of the sessions in which it was checked and always held"],
];

function RewardCell({ rewards }: { rewards: Rewards | undefined }): ReactNode {
  if (!rewards) return <td className="figures muted">–</td>;
  return (
    <td className="figures" title={`The mean of ${plural(rewards.sessions, "session")}`}>
      {rewards.mean.toFixed(2)} <span className="muted small reward-count">({figure(rewards.sessions)})</span>
    </td>
  );
}

/** A count that lists its sessions. */
function Count({ rule, column }: { rule: RuleRow; column: "broken" | "unknown" | "sessions" }): ReactNode {
  const app = useApp();
  if (rule[column] === 0) return <td className="figures muted">0</td>;
  const count = column === "unknown" ? "unknown" : "broken";
  const action = `List the sessions ${count === "broken" ? "that broke" : "that could not be judged by"} ${rule.label}`;
  return (
    <td className="figures">
      <button
        type="button"
        className="link"
        title={action}
        aria-label={`${figure(rule[column])} ${column}. ${action}`}
        onClick={() => useArrangement.of(app).setState({ filter: { ruleKey: rule.key, count }, list: "sessions" })}
      >
        {figure(rule[column])}
      </button>
    </td>
  );
}

function Row({
  rule,
  sessions,
  hasRewards,
}: {
  rule: RuleRow;
  sessions: AuditedSession[];
  hasRewards: boolean;
}): ReactNode {
  const app = useApp();
  const isChosen = useArrangement(({ filter }) => filter && "ruleKey" in filter && filter.ruleKey === rule.key);
  const isEditable = useRuleSet() === "own";
  const { skill } = rule;
  return (
    <tr aria-current={isChosen === true}>
      <th scope="row" className="truncate" title={[rule.label, rule.meaning].filter(Boolean).join(": ")}>
        {rule.label}
      </th>
      <td className="truncate muted" title={skill && isEditable ? `Edit ${skill}` : skill}>
        {skill !== undefined && isEditable ? (
          <button type="button" className="link truncate" onClick={() => showForm(app, { kind: "skill", id: skill })}>
            {skill}
          </button>
        ) : (
          (skill ?? "whole session")
        )}
      </td>
      <td className={rule.checked ? "figures" : "figures muted"}>
        {rule.checked === undefined ? "–" : figure(rule.checked)}
      </td>
      <Count rule={rule} column="broken" />
      <Count rule={rule} column="unknown" />
      <Count rule={rule} column="sessions" />
      {hasRewards && <RewardCell rewards={rule.rewardIfBroken} />}
      {hasRewards && <RewardCell rewards={rule.rewardIfKept} />}
      <td className="strip-cell">
        <RuleStrip rule={rule} sessions={sessions} />
      </td>
    </tr>
  );
}

/** Says what the marks mean, or what the one under the pointer stands for. */
function Caption({ rules }: { rules: readonly RuleRow[] }): ReactNode {
  const text = usePointedSession(({ pointed }) => pointed?.text);
  return (
    <p className="strip-caption row small">
      {text === undefined ? (
        <>
          <span className="muted grow truncate">
            {plural(rules.length, "rule")}, {figure(rules.filter(({ broken }) => broken > 0).length)} broken
          </span>
          {(["broken", "unknown", "kept"] as const).map((mark) => (
            <span key={mark} className="strip-key muted" data-mark={mark}>
              {mark}
            </span>
          ))}
          <span className="muted">Click a mark to read the conversation there.</span>
        </>
      ) : (
        <span className="truncate">{text}</span>
      )}
    </p>
  );
}

/** A row for each rule, with a picture of the sessions that broke it. `sessions` are in the order of their list. */
export function RulesTable({ rules, sessions }: { rules: RuleRow[]; sessions: AuditedSession[] }): ReactNode {
  const app = useApp();
  const sorting = useArrangement((arrangement) => arrangement.rules);
  const rows = useMemo(() => sortedRules(rules, sorting), [rules, sorting]);
  const rewards = useMemo(() => rewardsOf(sessions), [sessions]);
  const headings = HEADINGS.filter(([column]) => rewards || !column.startsWith("reward"));
  return (
    <div className="overview-rules">
      <div className="scroll">
        <table aria-label="Rules in all sessions">
          <thead>
            <tr className="small">
              {headings.map(([column, heading, meaning]) => (
                <th key={column} scope="col" data-column={column}>
                  <SortButton
                    column={column}
                    sorting={sorting}
                    isText={!meaning}
                    title={meaning}
                    onSort={(rules) => useArrangement.of(app).setState({ rules })}
                  >
                    {heading}
                  </SortButton>
                </th>
              ))}
              <th scope="col" className="strip-cell muted truncate">
                Each session, in list order
              </th>
            </tr>
          </thead>
          <tbody>
            {rows.map((rule) => (
              <Row key={rule.key} rule={rule} sessions={sessions} hasRewards={rewards !== undefined} />
            ))}
          </tbody>
          {rewards && (
            <tfoot>
              <tr>
                <th scope="row" colSpan={headings.length} className="muted figures">
                  Reward: {rewards.mean.toFixed(2)} on average in {plural(rewards.sessions, "session")}
                </th>
                <td className="strip-cell">
                  <RewardStrip sessions={sessions} />
                </td>
              </tr>
            </tfoot>
          )}
        </table>
      </div>
      <Caption rules={rules} />
    </div>
  );
}
