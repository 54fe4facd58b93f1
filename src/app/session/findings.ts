import type { Finding } from "../../analysis";
import type { AuditReport } from "../../workers/session/audit-host";
import type { App } from "../app";
import { appStore } from "../app-store";
import { reportFailure } from "../shell/notices";
import { hidesSession, select, useScreen } from "../shell/screen";
import { hasPanel, layoutIn, showPanel } from "../shell/workspaces";
import { seek } from "./actions";
import { type Bench, currentBench, useWorkbench } from "./workbench";

interface FindingsState extends AuditReport {
  /** False until the open session's first report arrives. */
  isReady: boolean;
  /** The report was taken off the screen after the rules had changed, and the next is still being worked out. */
  isWithdrawn: boolean;
  /** The one whose chain is shown. */
  chosen: Finding | undefined;
}

const NOTHING: FindingsState = {
  findings: [],
  findingCount: 0,
  checks: [],
  rules: [],
  callCount: 0,
  matchedCallCount: 0,
  unchecked: undefined,
  isReady: false,
  isWithdrawn: false,
  chosen: undefined,
};

/** The audit of the whole open session, wherever the playhead is. */
export const useFindings = appStore<FindingsState>(() => NOTHING);

/** Moves the playhead to a finding, inspects its event, and makes it the one whose chain is shown. */
export function chooseFinding(app: App, chosen: Finding): Promise<void> {
  useFindings.of(app).setState({ chosen });
  select(app, { kind: "event", id: String(chosen.seq) });
  return seek(app, { position: chosen.seq });
}

const isSameAudit = (a: Bench, b: Bench | undefined): boolean =>
  a.session.id === b?.session.id && a.project === b.project;

async function audit(app: App, bench: Bench): Promise<void> {
  const report = await app.workers.audit.report();
  if (!report || !isSameAudit(bench, currentBench(app))) return;
  const { isReady, isWithdrawn, chosen: was } = useFindings.of(app).getState();
  const same = report.findings.find(
    ({ seq, code, skill, rule }) => seq === was?.seq && code === was.code && skill === was.skill && rule === was.rule,
  );
  useFindings.of(app).setState({ ...report, isReady: true, isWithdrawn: false, chosen: same ?? report.findings[0] });
  // A fork is made in the middle of other work, which should stay in view.
  const needsAttention = report.findingCount > 0 || (report.callCount > 0 && report.unchecked !== undefined);
  const isInView = hasPanel(layoutIn(app, useScreen.of(app).getState().workspace), "findings");
  if (isReady || isWithdrawn || !needsAttention || bench.session.parent || !isInView) return;
  // The report can come after the user has opened a sheet, which showing a panel would close.
  if (hidesSession(useScreen.of(app).getState().sheet)) useScreen.of(app).setState({ evidenceTab: "findings" });
  else showPanel(app, "findings");
}

/** Long enough that an edit to a short session does not make the findings blink. */
const WITHDRAWN_AFTER_MS = 200;

/** Findings under the old rules do not stay on screen while a long log is audited again. */
function withdrawSoon(app: App): void {
  const { findings: outdated } = useFindings.of(app).getState();
  setTimeout(() => {
    const { findings, isReady, callCount } = useFindings.of(app).getState();
    if (isReady && findings === outdated) useFindings.of(app).setState({ ...NOTHING, callCount, isWithdrawn: true });
  }, WITHDRAWN_AFTER_MS);
}

/** Audits the open session again whenever its log, its rules or the kinds of thing skipped in its file change. */
export function keepFindingsCurrent(app: App): void {
  useWorkbench.of(app).subscribe(({ bench, importDiagnostics }, { bench: before, importDiagnostics: skipped }) => {
    const isSameLog = bench?.end.position === before?.end.position && importDiagnostics.length === skipped.length;
    if (!bench || (isSameAudit(bench, before) && isSameLog && !before?.catchingUpTo)) return;
    if (bench.session.id !== before?.session.id) useFindings.of(app).setState(NOTHING);
    else if (bench.project !== before.project) withdrawSoon(app);
    if (!bench.catchingUpTo) reportFailure(app, audit(app, bench));
  });
}
