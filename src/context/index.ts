export { changedFacts } from "./changes";
export type { Fitted } from "./fitting";
export { outputOf, simulatedOutput } from "./output";
export { PlannedWorld } from "./planned-world";
export { type Proposal, parseProposal, proposedAction } from "./proposal";
export { type Prompt, type Register, renderPrompt } from "./registers";
export { type CountTokens, loadTokenizer } from "./tokenizer";
export { refusalEvent, updateEvents } from "./updates";
export { renderView } from "./view";
