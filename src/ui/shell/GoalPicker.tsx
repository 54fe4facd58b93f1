import { Command } from "cmdk";
import { ChevronDown, Flag, Plus, X } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactNode, useMemo, useState } from "react";
import { useFindings } from "../../app/session/findings";
import { isGoalUnkept, keepGoal, setGoal, typedGoal } from "../../app/session/goal";
import { useBench, useProject, useWorld } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { type Condition, doneKey, formatCondition, labelOf, type Project, specOf, usageOf } from "../../model";
import { allHold, goalOf, truthOf } from "../../world";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { TruthMark } from "../widgets/TruthMark";

const MOST_OFFERED = 60;

/** Facts that skills make come first: those are the goals that can be planned for. */
function goalsOn(project: Project): Condition[] {
  const usage = [...usageOf(project)].sort(([, a], [, b]) => Number(b.madeBy.length > 0) - Number(a.madeBy.length > 0));
  const keys = new Set([...usage.map(([key]) => key), ...[...project.skills.keys()].map(doneKey)]);
  return [...keys].flatMap((key): Condition[] => {
    const { type, values = [] } = specOf(project, key);
    if (type === "list") return values.map((value) => ({ key, op: "==", value }));
    return type === "number" || type === "text" || type === "record" ? [] : [{ key, op: "is" }];
  });
}

/** The choice between a goal that only this session has and the project's own. */
function UnkeptGoal(): ReactNode {
  const app = useApp();
  const [project, world] = [useProject(), useWorld()];
  const isEditable = useBench(({ recordedUnder }) => recordedUnder !== "shown");
  const own = project.goal.map(labelOf).join(", ");
  return (
    <div className="stack goal-unkept">
      <p className="muted">
        This choice holds in this session only. A save or an export has {own ? `the project's goal, ${own}` : "no goal"}
        .
      </p>
      <div className="row">
        {isEditable && (
          <Button look="primary" onClick={() => keepGoal(app, goalOf(project, world))}>
            Keep in the project
          </Button>
        )}
        {own && <Button onClick={() => setGoal(app, project.goal)}>Use the project's goal</Button>}
      </div>
    </div>
  );
}

function GoalChoices({ onDone }: { onDone(): void }): ReactNode {
  const app = useApp();
  const [project, world] = [useProject(), useWorld()];
  const goal = goalOf(project, world);
  const isUnkept = useBench(isGoalUnkept);
  const [query, setQuery] = useState("");
  const [isAdding, setIsAdding] = useState(false);
  const all = useMemo(() => goalsOn(project), [project]);
  const matches = all.filter((condition) =>
    formatCondition(condition).toLowerCase().includes(query.trim().toLowerCase()),
  );
  const typed = query.trim() === "" ? undefined : typedGoal(project, query);
  const offered = new Map(
    [...matches.slice(0, MOST_OFFERED), ...(typed?.ok ? [typed.value] : [])].map((condition) => [
      formatCondition(condition),
      condition,
    ]),
  );
  const choose = (condition: Condition): void => {
    const others = isAdding ? goal.filter((held) => formatCondition(held) !== formatCondition(condition)) : [];
    reportFailure(app, setGoal(app, [...others, condition]));
    onDone();
  };
  return (
    <>
      {goal.length > 0 && (
        <div className="goal-now">
          {goal.map((condition) => (
            <div key={formatCondition(condition)} className="row">
              <TruthMark truth={truthOf(project, world, condition)} />
              <span className="grow truncate">{labelOf(condition)}</span>
              <Button
                icon={X}
                aria-label={`Remove ${labelOf(condition)} from the goal`}
                onClick={() =>
                  setGoal(
                    app,
                    goal.filter((other) => other !== condition),
                  )
                }
              />
            </div>
          ))}
          <label className="row muted">
            <input type="checkbox" checked={isAdding} onChange={(event) => setIsAdding(event.target.checked)} />
            Add to this goal instead of replacing it
          </label>
        </div>
      )}
      {isUnkept && <UnkeptGoal />}
      <Command label="Choose a goal" shouldFilter={false}>
        <Command.Input
          autoFocus
          value={query}
          onValueChange={setQuery}
          placeholder="A fact, or a condition such as battery >= 80"
        />
        <Command.List>
          <Command.Empty>
            {typed?.ok === false ? typed.problem : "Type the fact that should become true."}
          </Command.Empty>
          {[...offered].map(([text, condition]) => (
            <Command.Item key={text} value={text} onSelect={() => choose(condition)}>
              {isAdding ? <Plus /> : <Flag />}
              <span className="truncate">{labelOf(condition)}</span>
            </Command.Item>
          ))}
        </Command.List>
      </Command>
    </>
  );
}

export function GoalPicker(): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const text = useBench(({ project, world }) => goalOf(project, world).map(labelOf).join(", "));
  const isReached = useBench(({ project, world }) => text !== "" && allHold(project, world, goalOf(project, world)));
  const isUnkept = useBench((bench) => isGoalUnkept(bench) && !bench.project.lesson && !bench.run);
  const trigger = useBench(({ world }) => world.goals.at(-1)?.trigger);
  // A goal that holds says nothing of how a recorded run went.
  const isRecording = useFindings(({ callCount }) => callCount > 0);
  return (
    <Popover.Root open={isOpen} onOpenChange={setIsOpen}>
      <Popover.Trigger asChild>
        <Button className="switcher goal-picker" icon={Flag} aria-label={`Goal: ${text || "none"}`}>
          <span className="muted" data-term="goal">
            Goal
          </span>
          <span className="truncate">{text || "choose one"}</span>
          {isReached && !isRecording && <Badge tone="good">reached</Badge>}
          {isUnkept && <Badge tone="neutral">session only</Badge>}
          {trigger !== undefined && (
            <Badge tone="warn" term="trigger">
              set by {trigger}
            </Badge>
          )}
          <ChevronDown />
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="popup goal-choices" align="start" sideOffset={4} aria-label="Goal">
          <GoalChoices onDone={() => setIsOpen(false)} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
