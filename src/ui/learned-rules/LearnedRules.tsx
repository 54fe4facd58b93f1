import { Undo2 } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import {
  describeInput,
  describeNoRules,
  describeOmissions,
  describeOrdering,
  type Learned,
  type LearnedRule,
  type StatedRule,
  skillOfTool,
  statedRuleFor,
} from "../../analysis/learning";
import { accept, type LearnedView, useLearned, useLearnedRules } from "../../app/learned-rules/learned-rules";
import { useRecordings } from "../../app/overview/recordings";
import { undo, useHistory } from "../../app/project/editing";
import { useOwnProject } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { figure, plural } from "../../model";
import { askForRecording } from "../shell/pickers";
import { Button } from "../widgets/Button";
import { Empty } from "../widgets/Section";
import { Segmented } from "../widgets/Segmented";
import { SheetFrame } from "../widgets/SheetFrame";
import { openLearningSample } from "./commands";
import { LeftOutList } from "./LeftOutList";
import { ProposedSkills } from "./ProposedSkills";
import { RuleEvidence } from "./RuleEvidence";
import { RuleGraph } from "./RuleGraph";
import { RuleList } from "./RuleList";
import "./learned-rules.css";

function NoRules({ children }: { children: ReactNode }): ReactNode {
  const app = useApp();
  const actions = (
    <div className="row">
      <Button onClick={() => askForRecording(app)}>Open recordings…</Button>
      <Button onClick={() => openLearningSample(app)}>Try the sample</Button>
    </div>
  );
  return <Empty action={actions}>{children}</Empty>;
}

function Findings({ learned }: { learned: Learned<string> }): ReactNode {
  const [app, project] = [useApp(), useOwnProject()];
  const [view, chosenName] = [useLearnedRules((state) => state.view), useLearnedRules((state) => state.chosen)];
  const { rules, tools, leftOut } = learned;
  const stated = useMemo(() => {
    const found = rules.map((rule) => [rule, statedRuleFor(project, rule)] as const);
    return new Map<LearnedRule, StatedRule | undefined>(found.filter(([, own]) => own));
  }, [project, rules]);
  const chosen = rules.find((rule) => describeOrdering(rule) === chosenName) ?? rules[0];
  const newRules = rules.filter((rule) => !stated.has(rule));
  const newTools = tools.map(({ tool }) => tool).filter((tool) => !skillOfTool(project, tool));
  const views: Record<LearnedView, string> = {
    rules: `Rules (${figure(rules.length)})`,
    skills: `Skills (${figure(tools.length)})`,
    "left-out": `Left out (${figure(leftOut.length)})`,
  };
  return (
    <>
      {describeOmissions(learned).map((sentence) => (
        <p key={sentence} className="callout" data-tone="warn">
          {sentence}
        </p>
      ))}
      {chosen && <RuleGraph learned={learned} chosen={chosen} stated={stated} />}
      <div className="bar">
        <Segmented
          label="What was learned"
          options={views}
          value={view}
          onChange={(next) => useLearnedRules.of(app).setState({ view: next })}
        />
        <span className="grow truncate muted">From {describeInput(learned, "session")}</span>
        {view === "rules" && newRules.length > 1 && (
          <Button onClick={() => accept(app, newRules)}>Accept all {figure(newRules.length)}</Button>
        )}
        {view === "skills" && newTools.length > 1 && (
          <Button onClick={() => accept(app, [], newTools)}>Add all {figure(newTools.length)}</Button>
        )}
      </div>
      {view === "rules" && !chosen && <NoRules>{describeNoRules(learned)}</NoRules>}
      {view === "rules" && chosen && (
        <div className="learned-columns">
          <RuleList rules={rules} chosen={chosen} stated={stated} />
          <RuleEvidence key={describeOrdering(chosen)} rule={chosen} stated={stated.get(chosen)} />
        </div>
      )}
      {view === "skills" && <ProposedSkills tools={tools} />}
      {view === "left-out" && <LeftOutList leftOut={leftOut} />}
    </>
  );
}

/** The rules that the project's recordings suggest. */
export function LearnedRules(): ReactNode {
  const app = useApp();
  const recordings = useRecordings();
  const { answer, isCatchingUp, failure } = useLearned();
  const progress = useLearnedRules((state) => state.progress);
  const lastStep = useHistory(({ done }) => done.at(-1)?.label);
  function body(): ReactNode {
    if (recordings.length === 0)
      return (
        <NoRules>
          Rules are learned from recordings, and this project has none. Drop a folder of transcripts or episodes on the
          page.
        </NoRules>
      );
    if (failure !== undefined) return <Empty>The sessions could not be read. {failure}</Empty>;
    if (!answer) return <Empty>Reading {plural(recordings.length, "session")}…</Empty>;
    return answer.calls === 0 ? (
      <NoRules>{[describeNoRules(answer), ...describeOmissions(answer)].join(" ")}</NoRules>
    ) : (
      <Findings learned={answer} />
    );
  }
  const actions = (
    <>
      {answer && answer.rules.length > 0 && (
        <span className="truncate muted small">
          An arrow leads from the call that comes first. It is dashed until the project has the rule.
        </span>
      )}
      {isCatchingUp && <progress aria-label="Reading the sessions" value={progress} />}
      {lastStep !== undefined && (
        <Button icon={Undo2} tip={`Undo ${lastStep}`} shortcut="Mod+z" onClick={() => undo(app)} />
      )}
    </>
  );
  return (
    <SheetFrame label="Learned rules" title="Rules learned from the recordings" actions={actions}>
      <div className="pane learned-sheet" aria-busy={isCatchingUp}>
        {body()}
      </div>
    </SheetFrame>
  );
}
