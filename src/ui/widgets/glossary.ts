import type { TermId } from "./terms";

interface Entry {
  word: string;
  /** One sentence. */
  meaning: string;
  /** The slug of the lesson that teaches it. */
  lesson: string;
}

export type Translation = Record<TermId, readonly [word: string, meaning: string]>;

/** Kept apart from `terms.ts`, so that the first screen does not load it. */
export const GLOSSARY: Record<TermId, Entry> = {
  state: {
    word: "State",
    meaning: "Everything that the agent believes right now, kept as facts so that it need not re-read its history.",
    lesson: "history-is-not-state",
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
  },
  observation: {
    word: "Observation",
    meaning: "An event in which a sensor or a person reports the value that it saw.",
    lesson: "history-is-not-state",
  },
  tick: {
    word: "Tick",
    meaning: "An event that only notes the time, so that facts can age while nothing else happens.",
    lesson: "history-is-not-state",
  },
  inject: {
    word: "Inject",
    meaning: "Adds an event of your own to the session, as if a sensor or a model had sent it.",
    lesson: "history-is-not-state",
  },
  session: {
    word: "Session",
    meaning: "One history of a project: its events, in order.",
    lesson: "history-is-not-state",
  },
  playhead: {
    word: "Playhead",
    meaning: "The moment of the session that every panel shows; move it back to see the state as it was.",
    lesson: "history-is-not-state",
  },
  fork: {
    word: "Fork",
    meaning: "A copy of a session up to some event, which then goes its own way and leaves the original as it was.",
    lesson: "history-is-not-state",
  },
  skill: {
    word: "Skill",
    meaning: "Something that the agent can do, with what it needs first and what it makes true.",
    lesson: "map-and-state",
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
  },
  postcondition: {
    word: "Postcondition",
    meaning: "What a skill makes true when it succeeds.",
    lesson: "the-loop",
  },
  gate: {
    word: "Gate",
    meaning: "The check that refuses to run a skill unless its preconditions are true, whoever asks for it.",
    lesson: "the-loop",
  },
  refusal: {
    word: "Refusal",
    meaning: "A skill or a report that was turned away, so it is in the log but changes no fact.",
    lesson: "the-loop",
  },
  "write-back": {
    word: "Write-back",
    meaning: "Recording a skill's result in the state, so that the next choice starts from what has changed.",
    lesson: "the-loop",
  },
  outcome: {
    word: "Outcome",
    meaning: "How the next skill ends, which you choose because nothing really runs here.",
    lesson: "the-loop",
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
  },
  idempotent: {
    word: "Idempotent",
    meaning: "The skill may run again after it has completed, where any other runs only once.",
    lesson: "the-loop",
  },
  greedy: {
    word: "Greedy selector",
    meaning: "Takes the cheapest skill that can run now, without looking ahead.",
    lesson: "the-loop",
  },
  breakpoint: {
    word: "Breakpoint",
    meaning: "A place where a run pauses so that you can look: before a skill, or when a fact changes.",
    lesson: "the-loop",
  },
  freshness: {
    word: "Freshness",
    meaning: "How much a report still counts: it runs out as the report's lifetime passes.",
    lesson: "facts-expire",
  },
  "half-life": {
    word: "Half-life",
    meaning: "The time in which a report's freshness falls by half.",
    lesson: "facts-expire",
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
  retraction: {
    word: "Retraction",
    meaning: "An event that forgets every report of a fact.",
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
  },
  fusion: {
    word: "Fusion",
    meaning: "The rule that turns several reports of a fact into one belief.",
    lesson: "sensors-disagree",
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
  },
  "hidden-world": {
    word: "Hidden world",
    meaning: "What is really so in a simulated run, which you can see and the agent cannot.",
    lesson: "sensors-disagree",
  },
  "wrong-belief": {
    word: "Wrong belief",
    meaning: "The agent is sure enough of a value to act on it, and the hidden world says otherwise.",
    lesson: "sensors-disagree",
  },
  expectation: {
    word: "Expectation",
    meaning: "A rule that a simulated run must meet to pass, besides reaching its goal.",
    lesson: "sensors-disagree",
  },
  seed: {
    word: "Seed",
    meaning: "The number that fixes every chance in a run, so the same seed gives the same run.",
    lesson: "sensors-disagree",
  },
  interval: {
    word: "95% interval",
    meaning: "The range in which the true success rate probably lies; more runs make it narrower.",
    lesson: "sensors-disagree",
  },
  sweep: {
    word: "Sweep",
    meaning: "Runs a scenario at several values of one setting, with the same seeds, to show what that setting does.",
    lesson: "sensors-disagree",
  },
  owner: {
    word: "Owner",
    meaning: "A source that may write the fact; once a fact has owners, a report from anyone else is refused.",
    lesson: "owners",
  },
  inference: {
    word: "Inference",
    meaning: "A guess, such as a model's statement, which cannot make a fact known unless the project trusts it.",
    lesson: "owners",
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
  },
  plan: {
    word: "Plan",
    meaning: "A series of skills that leads to the goal, and holds only while the facts that it rests on do.",
    lesson: "plans-depend-on-facts",
  },
  cost: {
    word: "Cost",
    meaning: "A number for the effort that a skill takes; the cheapest plan has the lowest total.",
    lesson: "plans-depend-on-facts",
  },
  strategy: {
    word: "Strategy",
    meaning: "How the agent picks its next skill: by planning ahead, or by taking the cheapest that can run.",
    lesson: "plans-depend-on-facts",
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
  },
  register: {
    word: "Register",
    meaning: "A slot of limited size in the prompt, whose contents are replaced rather than added to.",
    lesson: "registers",
  },
  cycle: {
    word: "Cycle",
    meaning: "One turn of a model: it reads the registers, names a skill, the skill runs, and notes are kept.",
    lesson: "registers",
  },
  "sub-goal": {
    word: "Sub-goal",
    meaning: "A goal taken up on the way, while the earlier goal and its notes wait until it is popped.",
    lesson: "registers",
  },
  token: {
    word: "Token",
    meaning: "The unit in which a model's reading is counted and paid for, about four letters of English.",
    lesson: "registers",
  },
  window: {
    word: "Context window",
    meaning: "The most tokens that a model can read in one call.",
    lesson: "registers",
  },
  compaction: {
    word: "Compaction",
    meaning: "Replacing a long history with a summary so that it fits the model, which may lose facts.",
    lesson: "registers",
  },
  finding: {
    word: "Finding",
    meaning:
      "A place in a recording where the agent broke a skill's rules, such as acting before a precondition was true.",
    lesson: "find-the-bug",
  },
  "tool-call": {
    word: "Tool call",
    meaning: "A recorded agent's use of a tool, such as a shell command, which a skill can stand for.",
    lesson: "find-the-bug",
  },
  violation: {
    word: "Violation",
    meaning: "A skill ran although its contract did not allow it, so the gate would have refused it.",
    lesson: "find-the-bug",
  },
  "no-evidence": {
    word: "No evidence",
    meaning: "The agent acted while a precondition was not known to be either true or false.",
    lesson: "find-the-bug",
  },
  "hidden-failure": {
    word: "Hidden failure",
    meaning: "A call's output shows that it failed, although it was reported as a success.",
    lesson: "find-the-bug",
  },
  divergence: {
    word: "Divergence",
    meaning: "The first event at which two sessions differ.",
    lesson: "find-the-bug",
  },
  record: {
    word: "Record",
    meaning: "A fact that holds all that a tool returned, such as one order, so that rules can read its fields.",
    lesson: "rules-about-real-things",
  },
  rule: {
    word: "Rule",
    meaning: "A condition that a call or a message is held to, which is kept, broken or unknown each time.",
    lesson: "rules-about-real-things",
  },
  working: {
    word: "Working",
    meaning: "How a verdict was reached: each part of the rule with its value, and where each fact came from.",
    lesson: "rules-about-real-things",
  },
  "wrong-result": {
    word: "Wrong result",
    meaning: "A call succeeded, but what it returned breaks a rule that its skill ensures.",
    lesson: "rules-about-real-things",
  },
  "unchecked-result": {
    word: "Unchecked result",
    meaning: "A call succeeded, but a rule about its result needs something that was not known.",
    lesson: "rules-about-real-things",
  },
  "near-miss": {
    word: "Near miss",
    meaning: "The agent acted without looking a fact up, and the session shows that the rule held all the same.",
    lesson: "rules-about-real-things",
  },
  action: {
    word: "Action",
    meaning: "A skill with an object for each of its parameters, such as go(hall → study).",
    lesson: "objects-and-waiting",
  },
  wait: {
    word: "Wait",
    meaning: "The plan lets time pass, at no cost, until a machine or the clock brings about what it needs.",
    lesson: "objects-and-waiting",
  },
  hope: {
    word: "Hope",
    meaning: "A reading that the plan counts on before it is taken, so the plan holds only if it comes out so.",
    lesson: "objects-and-waiting",
  },
};
