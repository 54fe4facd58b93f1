import type { ReactNode } from "react";
import { useProject } from "../../app/session/workbench";
import { describeValues, type FactSpec, specOf } from "../../model";
import { PlaceLink } from "../widgets/links";
import { Properties, Section } from "../widgets/Section";
import { formatPercent } from "../widgets/wording";
import { describeInference, describeLifetime, FUSION_MEANINGS } from "./fact-wording";

/** How a fact or a family is declared. */
export function FactRules({ factKey, spec }: { factKey: string; spec: FactSpec }): ReactNode {
  const { asWritten } = useProject();
  const [lifetime, written] = [describeLifetime(spec), asWritten && describeLifetime(specOf(asWritten, factKey))];
  const owners = spec.owners?.join(", ") ?? "anyone may write it";
  return (
    <Section title="Rules">
      <Properties
        rows={{
          Owner: spec.kind === "machine" ? "its state machine" : owners || "nobody may write it",
          Takes: describeValues(spec),
          Layer: spec.layer,
          Lifetime: written && written !== lifetime ? `${lifetime} in this run; in the project, ${written}` : lifetime,
          Reports: `${FUSION_MEANINGS[spec.fusion].toLowerCase()} (${spec.fusion})`,
          "Relied on": `from ${formatPercent(spec.minConfidence)} confidence`,
          Guesses: describeInference(spec),
          Declared: spec.place ? (
            <PlaceLink place={spec.place} />
          ) : (
            `no, it is a ${spec.kind === "flag" ? (spec.type === "number" ? "counter" : "flag") : "model's note"}`
          ),
        }}
      />
    </Section>
  );
}
