import { type ReactNode, useState } from "react";
import { useOwnProject } from "../../app/session/workbench";
import { VARIABLES } from "../../model";
import type { RecordedData } from "../../workers/recordings/rule-host";
import { pairOf } from "../inspector/form-values";
import { problemIn } from "./drafts";
import { ExpressionEditor } from "./ExpressionEditor";
import { isIdentifier } from "./picked-field";
import { TargetDialog } from "./TargetDialog";
import type { Target } from "./target";

/** Makes or changes one name of a skill's `let`. */
export function LetDialog({ target, data }: { target: Target; data: RecordedData | undefined }): ReactNode {
  const project = useOwnProject();
  const { skill, item } = target;
  const [oldName = "", oldSource = ""] = pairOf(item ?? "");
  const [typedName, setName] = useState(oldName);
  const [source, setSource] = useState(oldSource);
  const [name, all] = [typedName.trim(), [...(skill?.lets?.keys() ?? [])]];
  const above = item === undefined ? all : all.slice(0, all.indexOf(oldName));
  const context = { skill, names: [...VARIABLES, ...above], project, data };
  const clash = name !== oldName && all.includes(name) ? `${name} is already a name of this skill.` : undefined;
  const problem = name === "" || isIdentifier(name) ? clash : "A name is made of letters, digits and _.";
  const isSound = name !== "" && problem === undefined && !problemIn(source, context);
  return (
    <TargetDialog
      title={item === undefined ? "Name an expression" : "Change the named expression"}
      meaning="The skill's rules and effects can use the name in place of the expression."
      noun="expression"
      target={target}
      text={isSound ? `${name}: ${source.trim()}` : undefined}
      problem={problem}
    >
      <label className="field">
        <span>Name</span>
        <input
          className="input rule-code"
          spellCheck={false}
          value={typedName}
          onChange={({ target }) => setName(target.value)}
        />
      </label>
      <div className="field rule-room">
        <span>Expression</span>
        <ExpressionEditor
          label="Expression"
          hint='Type fact(" or press Ctrl+Space'
          source={source}
          context={context}
          onChange={setSource}
        />
      </div>
    </TargetDialog>
  );
}
