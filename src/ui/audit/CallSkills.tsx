import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useProject } from "../../app/session/workbench";
import type { ToolCallEvent } from "../../model";
import { isUnchecked, matchesOf } from "../../world";
import { Button } from "../widgets/Button";
import { Links } from "../widgets/links";
import { Section } from "../widgets/Section";
import { MakeSkillDialog } from "./MakeSkillDialog";

export function CallSkills({ call }: { call: ToolCallEvent }): ReactNode {
  const project = useProject();
  const names = [...new Set(matchesOf(project, call).map(({ skill }) => skill))];
  const [isMaking, setMaking] = useState(false);
  return (
    <Section title="Skills">
      {names.length === 0 ? (
        <p className="muted">
          {isUnchecked(project, call)
            ? "This call was not checked: it was exported without its text, under other rules."
            : "No skill stands for this call."}
        </p>
      ) : (
        <p>
          This call counts as <Links kind="skill" ids={names} />.
        </p>
      )}
      {!call.call_digest?.textless && (
        <div className="row">
          <Button icon={Plus} onClick={() => setMaking(true)}>
            Make a skill from this call
          </Button>
        </div>
      )}
      {isMaking && <MakeSkillDialog call={call} onClose={() => setMaking(false)} />}
    </Section>
  );
}
