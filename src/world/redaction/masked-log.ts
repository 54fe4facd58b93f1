import {
  type ActionDigest,
  type GoalDigest,
  isCallOrMessage,
  type Project,
  type ToolResultEvent,
  type WorldEvent,
} from "../../model";
import { failuresIn } from "../actions/match";
import { matchSignature, readsValues } from "../actions/signature";
import { Digester, differingVerdicts } from "./call-digests";
import { eventTextMapper, type Secret, SecretFinder, textMasker } from "./secrets";
import { StandIns } from "./stand-ins";

/** A digest cuts what it quotes, which could hide a secret from the mask. So it quotes the masked result. */
function requoteResult(project: Project, result: ToolResultEvent): ToolResultEvent {
  const digest = result.call_digest;
  if (!digest?.failures || result.output === "") return result;
  const lines = new Map(
    failuresIn(
      project,
      digest.failures.map(({ skill }) => skill),
      result.output,
    ),
  );
  const failures = digest.failures.map(({ skill }) => ({ skill, line: lines.get(skill) ?? "(a masked line)" }));
  return { ...result, call_digest: { ...digest, failures } };
}

const actionsOf = (event: WorldEvent): ActionDigest[] | undefined =>
  "call_digest" in event ? event.call_digest?.actions : undefined;

function withActions(event: WorldEvent, actions: ActionDigest[] | undefined): WorldEvent {
  if (!("call_digest" in event) || !event.call_digest) return event;
  return { ...event, call_digest: { ...event.call_digest, actions: actions?.length ? actions : undefined } };
}

/**
 * Gives a function that is fed a log in order, and masks these secrets in it. Each call keeps what the rules made of
 * its unmasked text, so the findings stay the same. `sentProject` is the project as the reader will have it.
 */
export function logMasker(
  project: Project,
  secrets: readonly Secret[],
  sentProject = project,
): (event: WorldEvent) => WorldEvent {
  if (secrets.length === 0) return (event) => event;
  const [digester, reader] = [new Digester(project), new Digester(sentProject)];
  const maskText = textMasker(secrets);
  const mask = eventTextMapper(maskText);
  const standIns = new StandIns(project);
  const sent = (rules: string): string =>
    rules === matchSignature(project) ? matchSignature(sentProject) : maskText(rules);
  const masked = (whole: WorldEvent): WorldEvent => {
    const event = { ...mask(whole) };
    if (event.goal_digest) event.goal_digest = { ...event.goal_digest, rules: sent(event.goal_digest.rules) };
    if (!("call_digest" in event) || !event.call_digest) return event;
    const { rules, print } = event.call_digest;
    // A fingerprint of the unmasked text would confirm a guess at a short password.
    const digest = { ...event.call_digest, rules: sent(rules), print: print && standIns.name("print", print) };
    const digested = { ...event, call_digest: digest };
    return digested.type === "tool_result" ? requoteResult(sentProject, digested) : digested;
  };
  let isTextless = false;
  return (whole) => {
    const digested = digester.read(whole);
    isTextless ||= isCallOrMessage(whole) && whole.call_digest?.textless === true;
    if (isTextless) return masked(digested);
    // A key may hold a secret that is cut or escaped, and so escapes the mask. So keys and effects are left for the
    // reader to work out, and only the verdicts that the masks would change are kept.
    const { goal_digest: goal, ...bare } = withActions(digested, undefined);
    const event = masked(bare);
    const read = readsValues(project) || project.audit.includes("goal-unmet") ? reader.read(event) : event;
    const differing = differingVerdicts(actionsOf(digested), actionsOf(read));
    const kept = differing.length > 0 ? masked(withActions(bare, differing)) : event;
    const conditionsOf = (digest?: GoalDigest): string[] => digest?.unmet.map(({ condition }) => condition) ?? [];
    const unmet = conditionsOf(goal).map((text) => maskText(text));
    if (!goal || JSON.stringify(unmet) === JSON.stringify(conditionsOf(read.goal_digest))) return kept;
    return { ...kept, goal_digest: { rules: sent(goal.rules), unmet: unmet.map((condition) => ({ condition })) } };
  };
}

/** A whole log with every likely secret masked. One that has none is given as it is. */
export function withSecretsMasked(
  project: Project,
  events: readonly WorldEvent[],
): { events: WorldEvent[]; secrets: Secret[] } {
  const finder = new SecretFinder(project);
  finder.readEvents(events, 0);
  const secrets = finder.secrets();
  return { events: events.map(logMasker(project, secrets)), secrets };
}
