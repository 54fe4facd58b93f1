import { type ReactNode, useRef, useState } from "react";
import { useProject } from "../../../app/session/workbench";
import { describeError } from "../../../app/shell/notices";
import { useApp } from "../../../app/use-app";
import { Button } from "../../widgets/Button";
import { Segmented } from "../../widgets/Segmented";
import { useGraphView } from "../diagram/graph-view";
import { CanvasPopover } from "./CanvasPopover";
import type { LinkEnd } from "./links";
import { problemWithName } from "./new-names";
import { nodeActions } from "./on-demand";
import { closePopup, type Popup } from "./popups";

type Kind = "skill" | "fact";

const EXAMPLES = { skill: "such as make-tea", fact: "such as water.hot" };

function meaningOf(kind: Kind, linkedTo: LinkEnd | undefined): string {
  if (!linkedTo)
    return kind === "skill" ? "Something that the agent can do." : "Something that is true or false. It starts false.";
  const { subject, isSource } = linkedTo;
  if (kind === "fact") return `A fact that ${subject.name} ${isSource ? "makes true" : "needs"}.`;
  if (subject.kind === "skill") return `A skill that comes ${isSource ? "after" : "before"} ${subject.name}.`;
  return `A skill that ${isSource ? "needs" : "makes"} ${subject.name}.`;
}

export function NewNodeForm({ popup }: { popup: Popup & { type: "new" } }): ReactNode {
  const app = useApp();
  const { at, linkedTo } = popup;
  const [kind, setKind] = useState(popup.kind);
  const [text, setText] = useState("");
  const [outcome, setOutcome] = useState<{ isAdding?: true; failure?: string }>({});
  const input = useRef<HTMLInputElement>(null);
  const mayBeFact = useGraphView(({ showsFacts }) => showsFacts) && linkedTo?.subject.kind !== "fact";
  const { objects, skills } = useProject();
  const linkedSkill = linkedTo?.subject.kind === "skill" ? skills.get(linkedTo.subject.name) : undefined;
  const [about, setAbout] = useState(linkedSkill?.parameters[0]?.kind ?? "");
  const mayBeAbout = kind === "fact" && objects.size > 0 && !text.includes("{");
  const name = mayBeAbout && about !== "" && text.trim() !== "" ? `${text.trim()}:{${about}}` : text.trim();
  const problem =
    outcome.failure ?? (name === "" || outcome.isAdding ? undefined : problemWithName(app, { kind, name }));
  const add = (): void => {
    setOutcome({ isAdding: true });
    nodeActions()
      .then(({ addNode }) => addNode(app, kind, name, at, linkedTo))
      .then(
        () => closePopup(app, popup),
        (error: unknown) => setOutcome({ failure: describeError(error) }),
      );
  };
  return (
    <CanvasPopover label="Add a node" at={at} onClose={() => closePopup(app, popup)}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          add();
        }}
      >
        <input
          ref={input}
          className="input"
          aria-label={`Name of the new ${kind}`}
          placeholder={`Name, ${EXAMPLES[kind]}`}
          spellCheck={false}
          value={text}
          onChange={(event) => {
            setText(event.target.value);
            setOutcome({});
          }}
        />
        {mayBeAbout && (
          <select
            className="input"
            aria-label="What it is about"
            value={about}
            onChange={({ target }) => {
              setAbout(target.value);
              setOutcome({});
            }}
          >
            <option value="">One fact</option>
            {[...objects.keys()].map((each) => (
              <option key={each} value={each}>
                One for each {each}
              </option>
            ))}
          </select>
        )}
        {problem ? (
          <p className="toned" data-tone="bad" role="alert">
            {problem}
          </p>
        ) : (
          <p className="muted">{meaningOf(kind, linkedTo)}</p>
        )}
        <div className="row">
          {mayBeFact && (
            <Segmented
              label="What to add"
              value={kind}
              options={{ skill: "Skill", fact: "Fact" }}
              onChange={(chosen) => {
                setKind(chosen);
                setOutcome({});
                input.current?.focus();
              }}
            />
          )}
          <span className="grow" />
          <Button type="submit" look="primary" disabled={name === "" || problem !== undefined || outcome.isAdding}>
            Add {kind}
          </Button>
        </div>
      </form>
    </CanvasPopover>
  );
}
