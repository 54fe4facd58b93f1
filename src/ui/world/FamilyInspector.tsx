import { Layers } from "lucide-react";
import type { ReactNode } from "react";
import { familySpecOf } from "../../app/session/fact-list";
import { useProject } from "../../app/session/workbench";
import { objectFamilyOf } from "../../model";
import { FamilyTable } from "../objects/FamilyTable";
import { Section } from "../widgets/Section";
import { Dependants } from "./FactDependants";
import { FactRules } from "./FactRules";
import { FamilyCount, FamilyMembers, useMembers } from "./FamilyMembers";

export function FamilyInspector({ pattern }: { pattern: string }): ReactNode {
  const project = useProject();
  const [spec, family] = [familySpecOf(project, pattern), objectFamilyOf(project, pattern)];
  const members = useMembers(pattern);
  return (
    <div className="scroll fact-inspector">
      <section className="section">
        <div className="fact-head">
          <Layers className="muted" />
          <h2 className="grow">{family?.label ?? pattern}</h2>
        </div>
        <p className="muted">
          {spec.description ||
            `A family of facts: one for each ${family ? "choice of objects" : "value that fills a *"}.`}
        </p>
      </section>
      <Section title="Members" aside={<FamilyCount pattern={pattern} />}>
        {family ? <FamilyTable family={family} /> : <FamilyMembers pattern={pattern} members={members} />}
      </Section>
      <Dependants factKey={pattern} />
      <FactRules factKey={pattern} spec={spec} />
    </div>
  );
}
