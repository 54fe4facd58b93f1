export { findAlternatives } from "./alternatives";
export type { Budget } from "./budget";
export { imagine } from "./imagine";
export { type Fix, type Objective, type PlanResult, type PlanStep, type Policy, planEvent, type Route } from "./plan";
export { continuePlan, findPlan, Planning } from "./planning";
export { type GreedyRoute, greedyRoute, type Recommendation, recommend } from "./recommend";
export { SearchTree, type TreeNode } from "./search-tree";
export { selectCandidates } from "./selector";
export { type WhyNot, whyNot } from "./why-not";
