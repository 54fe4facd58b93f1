interface Entry {
  word: string;
  /** One sentence. */
  meaning: string;
  /** The slug of the lesson that teaches it. */
  lesson: string;
  /** Other labels on screen that stand for it. */
  labels?: readonly string[];
}

const ENTRIES = {
  state: {
    word: "State",
    meaning: "Everything that the agent believes right now, kept as facts so that it need not re-read its history.",
    lesson: "history-is-not-state",
    labels: ["World"],
  },
  fact: {
    word: "Fact",
    meaning: "One named piece of the state, such as whether the door is open.",
    lesson: "history-is-not-state",
  },
  event: {
    word: "Event",
    meaning: "Something that happened, added to the log and never changed; the state is worked out from the events.",
    lesson: "history-is-not-state",
    labels: ["Events"],
  },
  session: {
    word: "Session",
    meaning: "One history of a project: its events, in order.",
    lesson: "history-is-not-state",
    labels: ["Sessions"],
  },
  playhead: {
    word: "Playhead",
    meaning: "The moment of the session that every panel shows; move it back to see the state as it was.",
    lesson: "history-is-not-state",
  },
  skill: {
    word: "Skill",
    meaning: "Something that the agent can do, with what it needs first and what it makes true.",
    lesson: "map-and-state",
    labels: ["Skills"],
  },
  map: {
    word: "Map",
    meaning: "Shows how the skills connect and ignores the state, so its route from the start is always the same.",
    lesson: "map-and-state",
  },
  live: {
    word: "Live",
    meaning: "Shows where you are on the map, starting from what is true at the playhead.",
    lesson: "map-and-state",
  },
  precondition: {
    word: "Precondition",
    meaning: "What must be known to be true before a skill may run.",
    lesson: "the-loop",
    labels: ["Needs", "Needed by"],
  },
  postcondition: {
    word: "Postcondition",
    meaning: "What a skill makes true when it succeeds.",
    lesson: "the-loop",
    labels: ["Makes", "Made by"],
  },
  gate: {
    word: "Gate",
    meaning: "The check that refuses to run a skill unless its preconditions are true, whoever asks for it.",
    lesson: "the-loop",
  },
  "write-back": {
    word: "Write-back",
    meaning: "Recording a skill's result in the state, so that the next choice starts from what has changed.",
    lesson: "the-loop",
    labels: ["Write back"],
  },
  blocked: {
    word: "Blocked",
    meaning: "The skill cannot run yet, because something that it needs is not known to be true.",
    lesson: "the-loop",
  },
  contract: {
    word: "Contract",
    meaning: "A skill's preconditions and postconditions, without which it cannot be planned or checked.",
    lesson: "the-loop",
    labels: ["no contract yet"],
  },
  greedy: {
    word: "Greedy selector",
    meaning: "Takes the cheapest skill that can run now, without looking ahead.",
    lesson: "the-loop",
  },
  freshness: {
    word: "Freshness",
    meaning: "How much a report still counts: it runs out as the report's lifetime passes.",
    lesson: "facts-expire",
    labels: ["Lifetime", "Own lifetime"],
  },
  stale: {
    word: "Stale",
    meaning: "Every report of the fact is too old to rely on, which does not make it false.",
    lesson: "facts-expire",
  },
  unknown: {
    word: "Unknown",
    meaning: "Nobody has reported the fact, so it is neither true nor false.",
    lesson: "facts-expire",
  },
  layer: {
    word: "Layer",
    meaning: "The kind of thing that a fact is about: physical, device, task, social, belief or memory.",
    lesson: "facts-expire",
  },
  belief: {
    word: "Belief",
    meaning: "The value that the agent holds for a fact, with how sure it is, who said so and when.",
    lesson: "sensors-disagree",
  },
  confidence: {
    word: "Confidence",
    meaning: "How sure a report or a belief is, from 0 to 100%; a skill relies on a fact only from a set level up.",
    lesson: "sensors-disagree",
    labels: ["Relied on"],
  },
  uncertain: {
    word: "Uncertain",
    meaning: "The fact has a likely value, but the evidence is too weak for a skill to rely on.",
    lesson: "sensors-disagree",
  },
  conflict: {
    word: "Conflict",
    meaning: "Fresh reports of the fact name different values.",
    lesson: "sensors-disagree",
  },
  source: {
    word: "Source",
    meaning: "Whoever made a report: a sensor, a skill, a person or a model.",
    lesson: "sensors-disagree",
    labels: ["Who says so"],
  },
  fusion: {
    word: "Fusion",
    meaning: "The rule that turns several reports of a fact into one belief.",
    lesson: "sensors-disagree",
    labels: ["Reports"],
  },
  share: {
    word: "Share",
    meaning: "A source's part of the evidence, which is larger for a surer and fresher report.",
    lesson: "sensors-disagree",
  },
  scenario: {
    word: "Scenario",
    meaning: "A simulated world that the agent sees only through its sensors, run many times to test it.",
    lesson: "sensors-disagree",
    labels: ["Scenarios"],
  },
  owner: {
    word: "Owner",
    meaning: "A source that may write the fact; once a fact has owners, a report from anyone else is refused.",
    lesson: "owners",
    labels: ["Owners"],
  },
  inference: {
    word: "Inference",
    meaning: "A guess, such as a model's statement, which cannot make a fact known unless the project trusts it.",
    lesson: "owners",
    labels: ["Guesses", "guess", "infer"],
  },
  proposer: {
    word: "Proposer",
    meaning: "Whoever suggests the next skill, such as a model; the gate decides whether it runs.",
    lesson: "owners",
  },
  goal: {
    word: "Goal",
    meaning: "The conditions that the agent is trying to make true.",
    lesson: "plans-depend-on-facts",
    labels: ["The goal"],
  },
  plan: {
    word: "Plan",
    meaning: "A series of skills that leads to the goal, and holds only while the facts that it rests on do.",
    lesson: "plans-depend-on-facts",
    labels: ["Current plan", "plan invalidated"],
  },
  assumes: {
    word: "Assumes",
    meaning: "This step looks and the plan counts on what it finds, so the plan is made again if it finds otherwise.",
    lesson: "plans-depend-on-facts",
  },
  refreshes: {
    word: "Refreshes",
    meaning: "This fact would be too old by the time it is needed, so this step renews it.",
    lesson: "plans-depend-on-facts",
  },
  "at-risk": {
    word: "At risk",
    meaning: "This fact will be too old by the time it is needed, and no skill can renew it.",
    lesson: "plans-depend-on-facts",
  },
  pruning: {
    word: "Pruning",
    meaning:
      "The planner leaves out skills that cannot help, and tries steps that do not affect each other in one order only.",
    lesson: "plans-depend-on-facts",
  },
  frontier: {
    word: "Frontier",
    meaning: "States that the search has reached, and not yet looked beyond.",
    lesson: "plans-depend-on-facts",
  },
  "dead-end": {
    word: "Dead end",
    meaning: "A state from which the goal cannot be reached.",
    lesson: "plans-depend-on-facts",
  },
  trigger: {
    word: "Trigger",
    meaning: "A rule that wakes a module, such as the model, only when its conditions come true or a signal arrives.",
    lesson: "wake-the-model-rarely",
    labels: ["Triggers"],
  },
  cooldown: {
    word: "Cooldown",
    meaning: "After firing, the trigger ignores its cause for this long.",
    lesson: "wake-the-model-rarely",
  },
  signal: {
    word: "Signal",
    meaning: "A passing event, such as a doorbell, that triggers and machines hear but no fact keeps.",
    lesson: "wake-the-model-rarely",
  },
  machine: {
    word: "Machine",
    meaning: "A state machine keeps a mode, such as idle or charging, as a fact, and changes it by fixed rules.",
    lesson: "wake-the-model-rarely",
    labels: ["Machines"],
  },
  context: {
    word: "Context",
    meaning: "All the text that a model reads in one call.",
    lesson: "registers",
  },
  view: {
    word: "View",
    meaning: "The part of the state that one reader, such as the model, may see.",
    lesson: "registers",
    labels: ["Views"],
  },
  register: {
    word: "Register",
    meaning: "A slot of limited size in the prompt, whose contents are replaced rather than added to.",
    lesson: "registers",
    labels: ["Registers"],
  },
  token: {
    word: "Token",
    meaning: "The unit in which a model's reading is counted and paid for, about four letters of English.",
    lesson: "registers",
    labels: ["Tokens", "Weight"],
  },
  compaction: {
    word: "Compaction",
    meaning: "Replacing a long history with a summary so that it fits the model, which may lose facts.",
    lesson: "registers",
    labels: ["compact"],
  },
  finding: {
    word: "Finding",
    meaning:
      "A place in a recording where the agent broke a skill's rules, such as acting before a precondition was true.",
    lesson: "find-the-bug",
    labels: ["Findings"],
  },
} satisfies Record<string, Entry>;

export type TermId = keyof typeof ENTRIES;
export type Translation = Record<TermId, readonly [word: string, meaning: string]>;

/** In the order of the lessons. */
export const GLOSSARY: Record<TermId, Entry> = ENTRIES;
export const TERM_IDS = Object.keys(GLOSSARY) as TermId[];

const BY_LABEL = new Map(
  TERM_IDS.flatMap((id) =>
    [GLOSSARY[id].word, ...(GLOSSARY[id].labels ?? [])].map((label) => [label.toLowerCase(), id]),
  ),
);

/** The term that one of the workbench's own labels stands for. Not for a user's text. */
export const termOf = (label: unknown): TermId | undefined =>
  typeof label === "string" ? BY_LABEL.get(label.toLowerCase()) : undefined;
