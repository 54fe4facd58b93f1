import type { Project, ToolResultEvent, WorldEvent } from "../../model";
import { matchSignature, readOutput } from "../actions/match";
import { callDigester } from "./call-digests";
import { eventTextMapper, type Secret, SecretFinder, textMasker } from "./secrets";
import { StandIns } from "./stand-ins";

/** A digest cuts what it quotes, which could hide a secret from the mask. So it quotes the masked result. */
function requoteResult(project: Project, result: ToolResultEvent): ToolResultEvent {
  const digest = result.call_digest;
  if (!digest?.failures || result.output === "") return result;
  const lines = new Map(readOutput(project, digest.failures, result).failures);
  const failures = digest.failures.map(({ skill }) => ({ skill, line: lines.get(skill) ?? "(a masked line)" }));
  return { ...result, call_digest: { ...digest, failures } };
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
  const withDigest = callDigester(project);
  const mask = eventTextMapper(textMasker(secrets));
  const standIns = new StandIns(project);
  return (whole) => {
    const event = mask(withDigest(whole));
    if ((event.type !== "tool_call" && event.type !== "tool_result") || !event.call_digest) return event;
    const { rules, print } = event.call_digest;
    const digested = {
      ...event,
      call_digest: {
        ...event.call_digest,
        rules: rules === matchSignature(project) ? matchSignature(sentProject) : rules,
        // A fingerprint of the unmasked text would confirm a guess at a short password.
        print: print && standIns.name("print", print),
      },
    };
    return digested.type === "tool_call" ? digested : requoteResult(sentProject, digested);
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
