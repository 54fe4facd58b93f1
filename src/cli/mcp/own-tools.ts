// The tools through which a model sees the world, and says what it believes.
import { en } from "zod/locales";
import * as z from "zod/mini";
import { loadTokenizer, PlannedWorld, renderPrompt, updateEvents } from "../../context";
import type { Action } from "../../library/api";
import type { Moment } from "../../library/journal";
import type { LiveSession } from "../../library/live-session";
import { formatValue, type ReportEvent, specOf, type WorldEvent } from "../../model";
import { staleAt } from "../../world";

z.config(en());

interface OwnTool {
  description: string;
  input: z.ZodMiniType;
  isReadOnly: boolean;
  /** Gives text, or data to show as JSON. What it throws goes to the model. */
  answer(session: LiveSession, input: unknown, nameOf: (tool: string) => string): Promise<unknown>;
}

function tool<Input>(
  description: string,
  input: z.ZodMiniType<Input>,
  answer: (session: LiveSession, input: Input, nameOf: (tool: string) => string) => Promise<unknown>,
): OwnTool {
  return {
    description,
    input,
    isReadOnly: true,
    async answer(session, given, nameOf) {
      const parsed = input.safeParse(given);
      if (!parsed.success) throw new Error(z.prettifyError(parsed.error));
      return answer(session, parsed.data, nameOf);
    },
  };
}

/** Pooled or filtered, a claim could outweigh a witness and borrow its standing, and so open a gate that it has shut. */
function contradiction({ project, world }: Moment, { key, value }: ReportEvent): string | undefined {
  const spec = specOf(project, key);
  if (spec.acceptsInference !== true || spec.kind === "scratch") return undefined;
  const witness = world.facts
    .get(key)
    ?.reports.find(
      (report) => report.kind !== "inference" && report.value !== value && staleAt(spec, report) > world.clock,
    );
  return (
    witness &&
    `${witness.source} reports that ${key} is ${formatValue(witness.value)}, and an inference cannot overrule that`
  );
}

async function tell(session: LiveSession, { key, value = true }: { key: string; value?: unknown }): Promise<unknown> {
  const countTokens = await loadTokenizer();
  const update = { key, value: typeof value === "string" ? value : JSON.stringify(value) };
  let refusals: string[] = [];
  await session.write((moment): WorldEvent[] => {
    const events = updateEvents(new PlannedWorld(moment.project, moment.world), [update], countTokens);
    const inferences = events.flatMap((event) => (event.type === "infer" ? event : []));
    const contradictions = inferences.flatMap((event) => contradiction(moment, event) ?? []);
    refusals = [...events.flatMap((event) => (event.type === "refusal" ? event.text : [])), ...contradictions];
    return contradictions.length > 0 ? [] : inferences;
  });
  if (refusals.length > 0) throw new Error(`Not taken: ${refusals.join("; ")}.`);
  return session.ask(key);
}

/** The other registers are for a model that is run by the workbench, and answers in its tags. */
async function goalAndState({ project, world }: Moment): Promise<string> {
  const { registers } = renderPrompt(new PlannedWorld(project, world), "", await loadTokenizer());
  return registers.flatMap(({ name, text }) => (name === "R_IP" || name === "R_State" ? text : [])).join("");
}

const key = z.string().check(z.describe("A fact's key, such as door.open"));

export const OWN_TOOLS: Readonly<Record<string, OwnTool>> = {
  tell: {
    ...tool(
      "Record what you believe of a fact, or a note to yourself under scratch.NAME. It is an inference: most facts take none, and it does not stand in for a tool's result.",
      z.strictObject({ key, value: z.optional(z.unknown().check(z.describe("True when absent"))) }),
      tell,
    ),
    isReadOnly: false,
  },
  ask: tool(
    "What is believed of a fact: its value, confidence, freshness and status. Rely on the value only if the status is known.",
    z.strictObject({ key }),
    (session, input) => session.ask(input.key),
  ),
  check: tool(
    "Whether a tool call or a skill may run now and, if not, why and what to do first. It runs nothing. Give tool or skill.",
    z.strictObject({
      tool: z.optional(z.string()),
      skill: z.optional(z.string()),
      args: z.optional(z.record(z.string(), z.unknown())),
    }),
    (session, input, nameOf) => session.check({ ...input, tool: input.tool && nameOf(input.tool) } as Action),
  ),
  next: tool(
    "The next step to the goal, the skills that may run, and what the others lack.",
    z.strictObject({}),
    (session) => session.next(),
  ),
  view: tool(
    "The goal, the plan and the facts as they stand. With a name, one of the project's views.",
    z.strictObject({ name: z.optional(z.string()) }),
    async (session, { name }) => (name === undefined ? session.read(goalAndState) : (await session.view(name)).text),
  ),
};

export const inputSchemaOf = ({ input }: OwnTool): { type: "object" } => ({ ...z.toJSONSchema(input), type: "object" });
