import { Copy, FileText, Pencil, Target, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { encodingOf } from "../../app/import/encodings";
import { bytesOf, edit } from "../../app/project/editing";
import { writtenSpecOf } from "../../app/session/fact-list";
import { useBench, useProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { decodeText } from "../../formats";
import {
  familyOf,
  formatEffect,
  hasPlaceholder,
  isBuiltInKey,
  isFileKey,
  objectFamilyOf,
  type Place,
  type Project,
  type Skill,
  type Subject,
  specOf,
  usageOf,
} from "../../model";
import { MatchCount } from "../audit/MatchCount";
import { openToType } from "../editor/open-to-type";
import { askToRename, duplicateNodes, planTo, removeNodes } from "../graph/editing/node-actions";
import { UseLine } from "../skill-use/UseLine";
import { SuggestedFor } from "../suggestions/SuggestedFor";
import { Button } from "../widgets/Button";
import { Link, PlaceLink } from "../widgets/links";
import { Empty, Section } from "../widgets/Section";
import { FormFields } from "./FormFields";
import { formOf } from "./form-values";
import "./forms.css";

function placeOf(project: Project, { kind, name }: Subject): Place | undefined {
  if (kind === "world") return project.goalPlace;
  if (kind === "skill") return project.skills.get(name)?.place;
  if (kind === "fact") return writtenSpecOf(project, name).place;
  return project[`${kind}s`].find((item) => item.name === name)?.place;
}

function Heading({ subject, children }: { subject: Subject; children?: ReactNode }): ReactNode {
  const place = placeOf(useProject(), subject);
  return (
    <header className="section">
      <div className="form-heading">
        <h2 className="inspector-title">{subject.name || "The project"}</h2>
        <span className="small">{place && <PlaceLink place={place} />}</span>
      </div>
      {children}
    </header>
  );
}

function Actions({ subject }: { subject: Subject }): ReactNode {
  const app = useApp();
  const isNode = subject.kind === "skill" || (subject.kind === "fact" && !subject.name.includes("*"));
  return (
    <div className="row wrap form-actions">
      <Button icon={Pencil} onClick={() => askToRename(app, subject)}>
        Rename
      </Button>
      <Button icon={Copy} onClick={() => duplicateNodes(app, [subject])}>
        Duplicate
      </Button>
      <Button icon={Trash2} onClick={() => removeNodes(app, [subject])}>
        Delete
      </Button>
      {isNode && (
        <Button icon={Target} onClick={() => planTo(app, subject)}>
          Plan to here
        </Button>
      )}
    </div>
  );
}

function Instructions({ skill: { form, body, place } }: { skill: Skill }): ReactNode {
  const app = useApp();
  if (form === "inline") return null;
  function open(): void {
    const { text } = decodeText(bytesOf(app, place.file) ?? new Uint8Array(), encodingOf(app, place.file));
    const start = form === "entity" ? text.search(/<chunk\b/i) : text.length - body.trimStart().length;
    openToType(app, { file: place.file, line: text.slice(0, Math.max(0, start)).split(/\r\n?|\n/).length });
  }
  return (
    <Section title="Instructions">
      <Button icon={FileText} onClick={open}>
        Edit the instructions as text
      </Button>
    </Section>
  );
}

function FlagForm({ name }: { name: string }): ReactNode {
  const app = useApp();
  const isInitial = useProject().stated.initial.some((effect) => formatEffect(effect) === name);
  const toggle = (): Promise<void> =>
    edit(app, `making ${name} ${isInitial ? "false" : "true"} at the start`, [
      { op: isInitial ? "remove-item" : "add-item", kind: "world", name: "", field: "initial", item: name },
    ]);
  // A declared fact starts unknown, which would stop the skills that count on this flag's start.
  const declare = (): Promise<void> =>
    edit(app, `declaring ${name}`, [
      ...(isInitial ? [{ op: "remove-item", kind: "world", name: "", field: "initial", item: name } as const] : []),
      { op: "set", kind: "fact", name, field: "initial", value: isInitial },
    ]);
  return (
    <div className="section form-fields">
      <p className="muted">This is a flag: false until something reports it, and never stale.</p>
      <label className="row">
        <input type="checkbox" checked={isInitial} onChange={() => reportFailure(app, toggle())} />
        True at the start
      </label>
      <div className="row">
        <Button onClick={declare}>Declare it</Button>
        <span className="muted small">to give it values, a lifetime or owners.</span>
      </div>
    </div>
  );
}

function whyFixed(project: Project, { kind, name }: Subject): string | undefined {
  if (kind !== "fact") return undefined;
  if (isBuiltInKey(name)) return "This fact is built in: it follows its skill, and has no fields.";
  const reasons: Record<string, string> = {
    machine: "This fact is the state of a machine. Edit the machine as text.",
    scratch: "This is a model's own note, which has no fields.",
  };
  return reasons[specOf(project, name).kind];
}

/** A family about objects is declared with its kinds, as `at:{parcel}`. */
function declaredName(project: Project, pattern: string): string {
  const family = pattern.includes("*") ? objectFamilyOf(project, pattern) : undefined;
  const isDeclaredAsIs = project.families.some(({ key }) => key === pattern);
  return !family || isDeclaredAsIs ? pattern : (family.templates[0]?.key ?? family.label);
}

export function ItemForm({ subject: selected }: { subject: Subject }): ReactNode {
  const project = useProject();
  const subject = selected.kind === "fact" ? { ...selected, name: declaredName(project, selected.name) } : selected;
  const isAsRecorded = useBench(({ recordedUnder }) => recordedUnder === "shown");
  const { kind, name } = subject;
  const fixed = isAsRecorded
    ? "The project is shown as it was recorded. Switch to the current project to edit."
    : whyFixed(project, subject);
  const isSuggested = kind === "fact" && isFileKey(name) && !usageOf(project).has(name) && !project.facts.has(name);
  if (fixed || isSuggested) {
    return (
      <Heading subject={subject}>
        <p className="muted">{fixed ?? "This file becomes a fact when you accept one of its links."}</p>
        {!fixed && <SuggestedFor subject={subject} />}
      </Heading>
    );
  }
  const form = formOf(project.asWritten ?? project, subject);
  if (!form && kind !== "fact") return <Empty>{`This project has no ${kind} named ${name}.`}</Empty>;
  const declaredAs = kind === "fact" && form && !hasPlaceholder(name) ? specOf(project, name).key : name;
  const template = kind === "fact" ? project.facts.get(name)?.member?.template : undefined;
  const skill = kind === "skill" ? project.skills.get(name) : undefined;
  return (
    <section className="scroll" aria-label="Form">
      <Heading subject={subject}>
        {kind !== "world" && template === undefined && <Actions subject={selected} />}
        {skill && <UseLine skill={skill} />}
        <SuggestedFor subject={subject} />
        {template !== undefined && (
          <p className="muted">
            A change here is for this object alone. For all of them, edit{" "}
            <Link kind="fact" id={familyOf(template)}>
              {template}
            </Link>
            .
          </p>
        )}
        {declaredAs !== name && <p className="muted">These fields hold for every key like {declaredAs}.</p>}
      </Heading>
      {form ? <FormFields subject={{ kind, name: declaredAs }} form={form} /> : <FlagForm name={name} />}
      {skill?.match && !skill.match.message && (
        <div className="section">
          <MatchCount pattern={skill.match} />
        </div>
      )}
      {skill && <Instructions skill={skill} />}
    </section>
  );
}
