import { type ReactNode, useMemo } from "react";
import { useLiveAdvice } from "../../app/advice/live-advice";
import { readinessAt } from "../../app/advice/skill-status";
import { useProject, useWorld } from "../../app/session/workbench";
import {
  type Action,
  type Args,
  actionKey,
  actionsOf,
  argsOf,
  figure,
  formatAction,
  type Project,
  type Skill,
  stepOf,
} from "../../model";
import { actionCost, check, describeReasons, type World } from "../../world";
import { Section } from "../widgets/Section";
import { TruthMark } from "../widgets/TruthMark";
import { VirtualList } from "../widgets/VirtualList";
import { describeReadiness } from "./action-wording";
import "./actions.css";

const ROW_HEIGHT = 38;
const MOST_ROWS = 6;
const MOST_UNREADY = 300;

/** Of a skill's first actions that are not ready, those that lack least come first. */
function unreadyActions(project: Project, world: World, skill: Skill): Action[] {
  const found: { action: Action; lacks: number }[] = [];
  let tried = 0;
  for (const action of actionsOf(skill)) {
    const lacks = check(project, world, action).reasons.length;
    if (lacks > 0) found.push({ action, lacks });
    if (found.length === MOST_UNREADY || ++tried === 5 * MOST_UNREADY) break;
  }
  return found.sort((a, b) => a.lacks - b.lacks).map(({ action }) => action);
}

/** The steps of the advised plan that are actions of this skill. */
export function usePlannedSteps(skill: Skill): { action: Action; number: number }[] {
  const steps = useLiveAdvice(({ advice }) => advice?.decision.plan?.steps);
  return useMemo(
    () =>
      (steps ?? []).flatMap(({ skill: name, args }, index) =>
        name === skill.name && args ? { action: stepOf(skill, args), number: index + 1 } : [],
      ),
    [steps, skill],
  );
}

interface ChoiceProps {
  chosen: Action;
  onChoose(args: Args | undefined): void;
}

/** A choice of object for each parameter. */
export function ArgumentFields({ chosen, onChoose }: ChoiceProps): ReactNode {
  const args = argsOf(chosen);
  return (
    <fieldset className="argument-fields" aria-label="Arguments">
      {chosen.skill.parameters.map(({ name, values }) => (
        <label key={name} className="field">
          <span className="truncate">{name}</span>
          <select
            className="input"
            value={String(args?.[name])}
            onChange={({ target }) => onChoose({ ...args, [name]: values[target.selectedIndex] ?? target.value })}
          >
            {values.map((value) => (
              <option key={String(value)}>{String(value)}</option>
            ))}
          </select>
        </label>
      ))}
    </fieldset>
  );
}

function ActionRow({ action, steps, chosen, onChoose }: ChoiceProps & { action: Action; steps: number[] }): ReactNode {
  const [project, world] = [useProject(), useWorld()];
  const { allowed, reasons } = check(project, world, action);
  const cost = actionCost(project, world, action);
  const standing = allowed
    ? `ready, ${cost === undefined ? "cost unknown" : `costs ${figure(cost)}`}`
    : describeReasons(reasons);
  return (
    <button
      type="button"
      className="list-row action-row"
      title={`${formatAction(action)}: ${standing}`}
      aria-current={actionKey(action) === actionKey(chosen)}
      onClick={() => onChoose(argsOf(action))}
    >
      <TruthMark truth={allowed ? "true" : "false"} />
      <span className="two-lines grow">
        <span className="truncate">{formatAction(action)}</span>
        <span className="truncate muted small">{standing}</span>
      </span>
      {steps.length > 0 && <span className="small action-steps truncate">step {steps.join(", ")}</span>}
    </button>
  );
}

/** A skill's actions: the ready ones, then the planned ones, then the others with what each lacks. */
export function ActionList(choice: ChoiceProps): ReactNode {
  const [project, world] = [useProject(), useWorld()];
  const { skill } = choice.chosen;
  const planned = usePlannedSteps(skill);
  const readiness = readinessAt(project, world, skill);
  const { ready, total } = readiness;
  // The order follows the log and what is ready, not the clock.
  const actions = useMemo(() => {
    const all = [...ready, ...planned.map(({ action }) => action), ...unreadyActions(project, world, skill)];
    return [...new Map(all.map((action) => [actionKey(action), action]))];
  }, [project, skill, planned, world.facts, ready.length]);
  return (
    <Section title="Actions" aside={<span className="muted small">{describeReadiness(readiness)}</span>}>
      <div className="pane action-list" style={{ height: Math.min(actions.length, MOST_ROWS + 0.5) * ROW_HEIGHT }}>
        <VirtualList label={`Actions of ${skill.name}`} count={actions.length} rowHeight={ROW_HEIGHT}>
          {(index) => {
            const [key, action] = actions[index] as [string, Action];
            const steps = planned.flatMap((step) => (actionKey(step.action) === key ? step.number : []));
            return <ActionRow key={key} action={action} steps={steps} {...choice} />;
          }}
        </VirtualList>
      </div>
      {actions.length < total && (
        <p className="muted small">
          {figure(actions.length)} of {figure(total)} are listed. Choose the arguments above to see any other.
        </p>
      )}
    </Section>
  );
}
