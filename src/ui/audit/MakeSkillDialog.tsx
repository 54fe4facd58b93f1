import { type ReactNode, useState } from "react";
import { edit } from "../../app/project/editing";
import { useOwnProject } from "../../app/session/workbench";
import { describeError } from "../../app/shell/notices";
import { showForm } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { type CallPattern, type FieldValue, parseRegex, type ToolCallEvent } from "../../model";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { MatchCount } from "./MatchCount";
import { type Proposal, proposeSkill } from "./proposal";

const ARGUMENT = "args.";

function patternOf(tool: string, { scope, pattern }: Proposal): CallPattern {
  const args = scope.startsWith(ARGUMENT) ? { [scope.slice(ARGUMENT.length)]: pattern } : {};
  return { tools: [tool], args, runs: scope === "runs" ? pattern : undefined, failsIf: undefined };
}

function matchField(tool: string, { args, runs }: CallPattern): FieldValue {
  return { tool, ...(Object.keys(args).length > 0 && { args }), ...(runs !== undefined && { runs }) };
}

function ScopeOptions({ args }: Pick<ToolCallEvent, "args">): ReactNode {
  return (
    <>
      <option value="">Every call of this tool</option>
      {typeof args.command === "string" && <option value="runs">Calls that run a command like…</option>}
      {Object.keys(args).map((name) => (
        <option key={name} value={ARGUMENT + name}>
          Calls whose {name} holds…
        </option>
      ))}
    </>
  );
}

export function MakeSkillDialog({ call, onClose }: { call: ToolCallEvent; onClose(): void }): ReactNode {
  const app = useApp();
  const { skills } = useOwnProject();
  const [draft, setDraft] = useState(() => proposeSkill(call));
  const [refusal, setRefusal] = useState<string>();
  const name = draft.name.trim();
  const pattern = patternOf(call.tool, draft);
  const expression = parseRegex(draft.scope === "" ? "" : draft.pattern);
  const clash = skills.has(name) ? `There is already a skill named ${name}.` : undefined;
  const problem = expression.ok ? clash : expression.problem;
  const isUsable = problem === undefined && name !== "" && (draft.scope === "" || draft.pattern !== "");

  const bound = (field: keyof Proposal): { value: string; onChange(event: { target: { value: string } }): void } => ({
    value: draft[field],
    onChange({ target }) {
      setRefusal(undefined);
      setDraft({ ...draft, [field]: target.value });
    },
  });
  async function add(): Promise<void> {
    await edit(app, `adding ${name}`, [
      { op: "add", kind: "skill", name, fields: { match: matchField(call.tool, pattern) } },
    ]);
    onClose();
    showForm(app, { kind: "skill", id: name });
  }

  return (
    <Dialog
      title="Make a skill from this call"
      description={`The skill will stand for the ${call.tool} calls that it matches. Next, say what it needs and what it changes.`}
      onClose={onClose}
    >
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          add().catch((error: unknown) => setRefusal(describeError(error)));
        }}
      >
        <label className="field">
          <span>Name</span>
          <input className="input" {...bound("name")} />
        </label>
        <label className="field">
          <span>Stands for</span>
          <select className="input" {...bound("scope")}>
            <ScopeOptions args={call.args} />
          </select>
        </label>
        {draft.scope !== "" && (
          <label className="field">
            <span>Pattern, as a regular expression</span>
            <input className="input match-pattern" spellCheck={false} {...bound("pattern")} />
          </label>
        )}
        {expression.ok && <MatchCount pattern={pattern} />}
        {(problem ?? refusal) && (
          <p className="toned" data-tone="bad" role="alert">
            {problem ?? refusal}
          </p>
        )}
        <div className="dialog-actions">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look="primary" disabled={!isUsable}>
            Add the skill
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
