import type { ReactNode } from "react";
import { useScreen } from "../../app/screen";
import { useProject } from "../../app/workbench";
import type { Entity } from "../../model";
import { EventInspector } from "../events/EventInspector";
import { PlaceLink } from "../widgets/links";
import { Empty, Properties, Section } from "../widgets/Section";
import { FactInspector } from "../world/FactInspector";
import { SkillInspector } from "./SkillInspector";

function EntityInspector({ entity }: { entity: Entity }): ReactNode {
  const { id, name, type, aliases, documentation, place } = entity;
  return (
    <div className="scroll">
      <header className="section">
        <h2 className="inspector-title">{name}</h2>
        <Properties
          rows={{
            Id: id,
            Type: type || undefined,
            Aliases: aliases.join(", ") || undefined,
            File: <PlaceLink place={place} />,
          }}
        />
      </header>
      {documentation && (
        <Section title="Documentation">
          <p className="plain-text">{documentation}</p>
        </Section>
      )}
    </div>
  );
}

export function Inspector(): ReactNode {
  const project = useProject();
  const selection = useScreen((screen) => screen.selection);
  if (!selection) return <Empty>Select a skill, a fact or an event to see what it is, and why.</Empty>;
  const { kind, id } = selection;
  if (kind === "fact") return <FactInspector key={id} factKey={id} />;
  if (kind === "event") return <EventInspector key={id} seq={Number(id)} />;
  const [skill, entity] = [project.skills.get(id), project.entities.get(id)];
  if (kind === "skill" && skill) return <SkillInspector key={id} skill={skill} />;
  return kind === "entity" && entity ? (
    <EntityInspector entity={entity} />
  ) : (
    <Empty>
      This project has no {kind} named {id}.
    </Empty>
  );
}
