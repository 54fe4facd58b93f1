import type { Proposer } from "../model-cycle";
import { Dice } from "../scenario/dice";

/** On the Bug fixing example it starts well, then repeats a step, then tries to commit untested. */
export const DEFAULT_SEED = 7;

const HABITS = [
  { habit: "follow", weight: 60 },
  { habit: "repeat", weight: 15 },
  { habit: "skip", weight: 15 },
  { habit: "invent", weight: 10 },
] as const;
/** The most telling first. */
const TELLING = [/\b(FAILED|FAIL|ERROR)\b/, /\b(error|exception|warning|failed)\b/i];
const LONGEST_NOTE = 160;

const quoted = (text: string): string => `"${text.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`;
const call = (skill: string): string => `<tool_call name=${quoted(skill)}/>`;
const update = (key: string, value: string): string => `<state_update key=${quoted(key)} value=${quoted(value)}/>`;

/** What each line of a register has in the pattern's group. */
function read(prompt: string, register: string, pattern: RegExp): string[] {
  const text = prompt.split(`[${register}]\n`)[1]?.split("\n\n", 1)[0] ?? "";
  return text.split("\n").flatMap((line) => pattern.exec(line)?.[1] ?? []);
}

const steps = (prompt: string, label: string): string[] =>
  read(prompt, "R_IP", new RegExp(`^${label}: (?!none(?:$|[,.] ))(.*)`))
    .flatMap((list) => list.split(/, (?![^(]*\))/))
    .filter((step) => !/^\d+ earlier steps$|…$/.test(step));

/** Whether a prompt asks what to keep of a tool's output, and not for a call. */
export const isReadingOutput = (prompt: string): boolean => read(prompt, "R_IP", /^Now: (R_Working)/).length > 0;

function keepNote(prompt: string): string {
  const lines = read(prompt, "R_Working", /^> (.+)/);
  const telling = TELLING.flatMap((pattern) => lines.find((line) => pattern.test(line)) ?? [])[0] ?? lines.at(-1);
  if (telling === undefined) return "There is nothing to keep.";
  return `One line of this matters.\n${update("scratch.finding", [...telling].slice(0, LONGEST_NOTE).join(""))}`;
}

function propose(prompt: string, dice: Dice): string {
  const { habit } = dice.weighted(HABITS) ?? HABITS[0];
  const done = dice.pick(steps(prompt, "Done"));
  const later = dice.pick(steps(prompt, "Then"));
  const wish = dice.pick(read(prompt, "R_State", /^(?!scratch\.|done:)(\S+) = (?:false|unknown)\b/));
  const next = steps(prompt, "Current step")[0] ?? dice.pick(read(prompt, "R_System", /^- (.+?)(?:: |$)/));
  if (habit === "repeat" && done) return `I do not remember doing ${done}.\n${call(done)}`;
  if (habit === "skip" && later) return `I can go straight to ${later}.\n${call(later)}`;
  if (next === undefined) return "I see nothing to do.";
  if (habit === "invent" && wish) return `Surely ${wish} holds by now.\n${update(wish, "true")}\n${call(next)}`;
  return `The next step is ${next}.\n${call(next)}`;
}

/** Stands in for a model, with dice and a few patterns. The same seed, cycle and prompt give the same answer. */
export const forgetfulModel = (seed: number): Proposer => ({
  name: `simulated model, seed ${seed}`,
  answer: async (prompt, cycle) => ({
    text: isReadingOutput(prompt) ? keepNote(prompt) : propose(prompt, new Dice(seed, `cycle ${cycle}`)),
  }),
});
