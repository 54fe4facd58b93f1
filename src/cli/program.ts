// Commands are imported when they are run, so that each starts without compiling the others.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json";
import {
  type Condition,
  formatDuration,
  LIMITS,
  nearestName,
  type Parsed,
  parseCondition,
  parseDuration,
  parseInstant,
} from "../model";
import { InputError } from "../node/input-error";
import { addHookCommands } from "./connect/commands";
import { type EncodingOption, encodingOption } from "./encoding-option";
import { addMcpCommand } from "./mcp/command";
import { type Answer, asJson, asText, diagnosticLines } from "./output";
import { DEFAULT_BUDGET_MS, type PlanRequest, plan } from "./plan";
import { addSensorOptions, type SensorOptions } from "./sensor-options";
import { loadSituation, type Situation, type Stop, withEpisode } from "./situation";
import type { TestRequest } from "./test-scenarios";

interface Surroundings {
  out(text: string): void;
  err(text: string): void;
  /** Waits for a slow reader of `out`, so that a long answer does not pile up in memory. */
  drained?(): Promise<unknown>;
  /** The folder of the built page. */
  webRoot: string;
  /** Stops the server. */
  signal?: AbortSignal;
  /** Called when all is loaded, and only a search is left. */
  beforeSearch?(): void;
}

type Respond = (answer: Answer, options: { json?: boolean }) => void;
type WithJson<Options> = Options & SensorOptions & { json?: boolean };

const DEFAULT_PORT = 4747;
const PROJECT = ["<project>", "a project folder, or one of its files"] as const;
const SESSION_HELP = "an event log, a world-state.json, a recording or a sensor log";

function required<T>(result: Parsed<T>): T {
  if (result.ok) return result.value;
  throw new InvalidArgumentError(result.problem);
}

function wholeNumber(text: string, most = Number.MAX_SAFE_INTEGER, least = 0): number {
  if (!/^\d+$/.test(text) || Number(text) < least)
    throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
  if (Number(text) > most) throw new InvalidArgumentError(`It must be ${most} or less.`);
  return Number(text);
}

const goalOption = (): Option =>
  new Option(
    "--goal <condition>",
    "replaces the session's and the project's goal; repeat it for several conditions",
  ).argParser((text, earlier: Condition[] = []) => [...earlier, required(parseCondition(text, { kinds: true }))]);

const seqOption = (): Option =>
  new Option("--seq <n>", "stop after this many events").argParser((text) => wholeNumber(text));
const atOption = (): Option =>
  new Option("--at <time>", "stop at this time: ISO 8601, milliseconds, or now").argParser((text) =>
    text === "now" ? Date.now() : required(parseInstant(text)),
  );

function addQuestions(program: Command, respond: Respond, { beforeSearch }: Surroundings): void {
  /** The action of a command that asks about a project after a session. */
  const asking =
    <Options>(load: () => Promise<(situation: Situation, options: Options) => Answer | Promise<Answer>>) =>
    async (project: string, session: string | undefined, options: WithJson<Options & Stop>): Promise<void> => {
      const ask = await load();
      const situation = await loadSituation(project, session, options);
      respond(withEpisode(situation, await ask(situation, options)), options);
    };
  program
    .command("check")
    .description("list a project's skills, and what is wrong with its files")
    .argument(...PROJECT)
    .action(async (project: string, options: WithJson<object>) =>
      respond(await (await import("./check")).check(project, options), options),
    );
  program
    .command("state")
    .description("show what is believed after a session")
    .argument(...PROJECT)
    .argument("<session>", SESSION_HELP)
    .addOption(seqOption())
    .addOption(atOption())
    .action(asking(async () => (await import("./state")).state));
  program
    .command("next")
    .description("recommend the next skill, and say why others must wait")
    .argument(...PROJECT)
    .argument("[session]", SESSION_HELP)
    .addOption(goalOption())
    .addOption(atOption())
    .action(asking(async () => (await import("./next")).next));
  program
    .command("plan")
    .description("find the skills that lead to the goal")
    .argument(...PROJECT)
    .argument("[session]", SESSION_HELP)
    .addOption(goalOption())
    .addOption(atOption())
    .addOption(new Option("--objective <objective>", "what to keep least").choices(["cost", "steps"]).default("cost"))
    .addOption(
      new Option("--budget <duration>", "how long to search")
        .argParser((text) => required(parseDuration(text)))
        .default(DEFAULT_BUDGET_MS, formatDuration(DEFAULT_BUDGET_MS)),
    )
    .action(
      asking(async () => (situation, request: PlanRequest) => {
        beforeSearch?.();
        return plan(situation, request);
      }),
    );
  program
    .command("audit")
    .description("check what recorded agents did against the skills")
    .argument("<recording...>", "a transcript, a trace, an event log, a sensor log, or a folder of recordings")
    .option("--project <project>", "use this project's skills in place of the built-in coding-agent rules")
    .option("--junit <file>", "also write a JUnit report")
    .action(async (recordings: string[], options: WithJson<{ project?: string; junit?: string }>) =>
      respond(await (await import("./audit")).audit(recordings, options), options),
    );
  program
    .command("learn")
    .description("propose skills and rules from what recorded agents did")
    .argument("<recording...>", "a transcript, a trace, an event log, or a folder of recordings")
    .addOption(new Option("--yaml", "print them as a world.yaml").conflicts("json"))
    .action(async (recordings: string[], options: WithJson<{ yaml?: boolean }>) =>
      respond(await (await import("./learn")).learn(recordings, options), options),
    );
  program
    .command("context")
    .description("print what a model would be shown after a session")
    .argument(...PROJECT)
    .argument("<session>", SESSION_HELP)
    .option("--view <name>", "print this view in place of the registers")
    .addOption(seqOption())
    .addOption(atOption())
    .action(asking(async () => (await import("./context")).context));
  program
    .command("test")
    .description("run a project's scenarios, and the recordings kept as tests")
    .argument(...PROJECT)
    .option("--runs <n>", "run each scenario this many times", (text) => wholeNumber(text, LIMITS.runs, 1))
    .option("--seed <n>", "the first run's seed", (text) => wholeNumber(text, Number.MAX_SAFE_INTEGER - LIMITS.runs))
    .option("--only <text>", "run the tests with this in their name")
    .option("--update", "make each kept recording expect the findings that it gives now")
    .option("--junit <file>", "also write a JUnit report")
    .option("--logs <folder>", "write the log of the first run that passes, and of the first of each kind of failure")
    .action(async (project: string, options: WithJson<TestRequest>) =>
      respond(await (await import("./test-scenarios")).testScenarios(project, options), options),
    );
  for (const command of program.commands) {
    command.option("--json", "print one JSON document").addOption(encodingOption());
    if (command.registeredArguments.some((argument) => argument.name() === "session"))
      command.option("--episode <n>", "of a recording with several, use this one (default: 1)", (text) =>
        wholeNumber(text, Number.MAX_SAFE_INTEGER, 1),
      );
    if (command.registeredArguments.some((argument) => /session|recording/.test(argument.name())))
      addSensorOptions(command);
  }
}

function addServing(program: Command, { out, err, webRoot, signal }: Surroundings): void {
  program
    .argument("[path]", `a project folder to open and save to, or one of its files; or ${SESSION_HELP}`)
    .allowExcessArguments()
    .option(
      "--follow [file]",
      "show the recording live as it grows, or this one under the project; - is standard input",
    )
    .option("--state <folder>", "list the guarded sessions that are kept here, and not those in your state folder")
    .addOption(encodingOption())
    .option("--port <n>", "serve on this port; 0 picks a free one", (text) => wholeNumber(text, 65_535), DEFAULT_PORT)
    .option("--no-open", "do not open the browser")
    .action(
      async (
        location: string | undefined,
        options: { port: number; open: boolean; follow?: string | boolean; state?: string } & EncodingOption,
      ) => {
        const { port, open } = options;
        if (location !== undefined && !existsSync(location)) {
          const names = program.commands.map((command) => command.name());
          const nearest = nearestName(location, names);
          const hint = nearest ? `Did you mean ${nearest}?` : `The commands are ${names.join(", ")}.`;
          throw new InputError(`${location} is neither a command nor a folder or file. ${hint}`);
        }
        if (program.args.length > 1) throw new InputError(`give one folder or file, not ${program.args.length}`);
        const [{ offer }, { openBrowser, serve }] = await Promise.all([import("./offer"), import("./serve")]);
        const { remarks, ...offered } = await offer({ ...options, location }, join(webRoot, "../cli/worldbench.js"));
        const { url, oneTimeUrl } = await serve({ webRoot, port, ...offered, signal });
        out(asText([`Worldbench is at ${url}`, ...remarks, "Press Ctrl+C to stop."]));
        if (open) openBrowser(oneTimeUrl(), () => err("No browser could be started: open the address yourself.\n"));
      },
    );
}

/** Gives the exit code: 0 for yes, 1 for a finding, 2 for a wrong call or input that cannot be read at all. */
export async function runCommand(args: readonly string[], surroundings: Surroundings): Promise<number> {
  const { out, err } = surroundings;
  let exitCode = 0;
  let pieces: Iterable<string> = [];
  const program = new Command("worldbench")
    .description(`${manifest.description}.\nWith no command, serves the workbench and opens it.`)
    .version(manifest.version)
    .helpCommand(true)
    .enablePositionalOptions()
    .configureOutput({ writeOut: out, writeErr: (text) => err(asText(text.trimEnd().split("\n"))) })
    .exitOverride();
  const respond: Respond = ({ isFinding, json, lines, asides = [] }, options) => {
    if (asides.length > 0) err(asText(diagnosticLines(asides)));
    pieces = options.json ? asJson(json) : [asText(lines())];
    exitCode = isFinding ? 1 : 0;
  };
  addQuestions(program, respond, surroundings);
  addHookCommands(program, out, surroundings.webRoot);
  addMcpCommand(program, err);
  addServing(program, surroundings);
  try {
    await program.parseAsync(args, { from: "user" });
    for (const piece of pieces) {
      out(piece);
      await surroundings.drained?.();
    }
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    if (!(error instanceof InputError)) throw error;
    err(asText([`error: ${error.message}`]));
    return 2;
  }
}
