import { type FactSpec, type Fusion, formatDuration, plural } from "../../model";

export const describeMemberCount = (count: number): string => (count === 0 ? "no members" : plural(count, "member"));

export const FUSION_MEANINGS: Record<Fusion, string> = {
  latest: "The newest report stands",
  pool: "Each source's newest report is weighed",
  filter: "Every report adds to the evidence",
};

export function describeLifetime({ validForMs, halfLifeMs }: FactSpec): string {
  const rules = [
    validForMs !== undefined && `good for ${formatDuration(validForMs)}`,
    halfLifeMs !== undefined && `fades by half every ${formatDuration(halfLifeMs)}`,
  ];
  return rules.filter(Boolean).join(", ") || "never expires";
}

export function describeInference({ acceptsInference }: FactSpec): string {
  if (acceptsInference === "trusted") return "trusted";
  return acceptsInference ? "weighed, but never enough alone" : "refused";
}
