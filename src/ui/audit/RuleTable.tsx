import type { ReactNode } from "react";
import type { Finding, RuleFigures } from "../../analysis";
import { chooseFinding, useFindings } from "../../app/session/findings";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { figure } from "../../model";
import { Link } from "../widgets/links";

const CODES = {
  broken: ["precondition-false", "postcondition-false"],
  unknown: ["precondition-unknown", "postcondition-unknown"],
};
const UNNAMED = "its unnamed conditions";

/** A count that leads to each of its findings in turn. */
function Count({ row, column }: { row: RuleFigures; column: keyof typeof CODES }): ReactNode {
  const app = useApp();
  if (row[column] === 0) return <span className="muted">0</span>;
  function showNext(): void {
    const { findings, chosen } = useFindings.of(app).getState();
    const own = findings.filter(
      ({ skill, rule, code }) => skill === row.skill && rule === row.rule && CODES[column].includes(code),
    );
    const next = own[own.indexOf(chosen as Finding) + 1] ?? own[0];
    if (next) reportFailure(app, chooseFinding(app, next));
  }
  const label = `${figure(row[column])} ${column}: show the next finding of ${row.rule ?? row.skill}`;
  return (
    <button type="button" className="link" aria-label={label} title={label} onClick={showNext}>
      {figure(row[column])}
    </button>
  );
}

/** How often each rule was checked, broken and unknown in the open session. */
export function RuleTable(): ReactNode {
  const rules = useFindings((audit) => audit.rules);
  if (rules.length === 0) return <p className="padded muted">No skill has a condition to check.</p>;
  return (
    <table className="rule-table" aria-label="Rules">
      <thead>
        <tr className="muted small">
          <th>Rule</th>
          <th>Skill</th>
          <th>Checked</th>
          <th>Broken</th>
          <th>Unknown</th>
        </tr>
      </thead>
      <tbody>
        {rules.map((row) => (
          <tr key={JSON.stringify([row.skill, row.rule])}>
            <td>{row.rule ?? <span className="muted">{UNNAMED}</span>}</td>
            <td>
              <Link kind="skill" id={row.skill} />
            </td>
            <td className="figures">{figure(row.checked)}</td>
            <td className="figures">
              <Count row={row} column="broken" />
            </td>
            <td className="figures">
              <Count row={row} column="unknown" />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
