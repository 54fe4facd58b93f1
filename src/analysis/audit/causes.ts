import { bySeverity, type Finding } from "./finding";

/** An unmet goal only says how things were left, so any other finding tells its cause better. */
const leadsBefore = (a: Finding, b: Finding): number =>
  bySeverity(a, b) || Number(a.code === "goal-unmet") - Number(b.code === "goal-unmet") || a.seq - b.seq;

/** One finding for each cause: the first of the worst, with the others as its occurrences. */
export function groupByCause(findings: readonly Finding[]): Finding[] {
  const leads = new Map<string, Finding>();
  const grouped: Finding[] = [];
  for (const finding of findings.toSorted(leadsBefore)) {
    const known = finding.causes.map((cause) => leads.get(cause)).find((lead) => lead !== undefined);
    const lead = known ?? { ...finding, occurrences: [] };
    if (known) known.occurrences.push(finding);
    else grouped.push(lead);
    for (const cause of finding.causes) if (!leads.has(cause)) leads.set(cause, lead);
  }
  for (const { occurrences } of grouped) occurrences.sort((a, b) => a.seq - b.seq);
  return grouped;
}
