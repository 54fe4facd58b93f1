import type { ReactNode } from "react";
import { useProject } from "../../app/session/workbench";
import { showForm, useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import type { Entity } from "../../model";
import { EventInspector } from "../events/EventInspector";
import { RuleWork } from "../rules/RuleWork";
import { Button } from "../widgets/Button";
import { PlaceLink } from "../widgets/links";
import { onDemand } from "../widgets/on-demand";
import { Empty, Properties, Section } from "../widgets/Section";
import { FactInspector } from "../world/FactInspector";
import { RuleInspector } from "./RuleInspector";
import { SkillInspector } from "./SkillInspector";

const ItemForm = onDemand(async () => (await import("./ItemForm")).ItemForm);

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

function Selected(): ReactNode {
  const app = useApp();
  const project = useProject();
  const selection = useScreen((screen) => screen.selection);
  const isEditing = useScreen(({ workspace, hasLessonForm }) => workspace === "design" || hasLessonForm);
  if (!selection && isEditing) return <ItemForm subject={{ kind: "world", name: "" }} />;
  if (!selection) {
    return (
      <Empty action={<Button onClick={() => showForm(app, undefined)}>Edit the goal and initial flags</Button>}>
        Select a skill, a fact or an event to see what it is, and why.
      </Empty>
    );
  }
  const { kind, id } = selection;
  if (isEditing && kind !== "event" && kind !== "entity") {
    return <ItemForm key={`${kind} ${id}`} subject={{ kind, name: id }} />;
  }
  if (kind === "trigger" || kind === "view") {
    const rule = project[`${kind}s`].find(({ name }) => name === id);
    if (rule) return <RuleInspector kind={kind} rule={rule} />;
  }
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

export function Inspector(): ReactNode {
  return (
    <>
      <RuleWork />
      <Selected />
    </>
  );
}
