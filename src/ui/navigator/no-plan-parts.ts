import { onDemand } from "../widgets/on-demand";

export const InvalidFiles = onDemand(async () => (await import("./NoPlan")).InvalidFiles);
export const OutOfBudget = onDemand(async () => (await import("./NoPlan")).OutOfBudget);
export const Unreachable = onDemand(async () => (await import("./NoPlan")).Unreachable);
