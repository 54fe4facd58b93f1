import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useProject } from "../../app/workbench";
import type { ToolCallEvent } from "../../model";
import { matchesOf } from "../../world";
import { Button } from "../widgets/Button";
import { Links } from "../widgets/links";
import { Section } from "../widgets/Section";
import { MakeSkillDialog } from "./MakeSkillDialog";

export function CallSkills({ call }: { call: ToolCallEvent }): ReactNode {
  const names = [...new Set(matchesOf(useProject(), call).map(({ skill }) => skill))];
  const [isMaking, setMaking] = useState(false);
  return (
    <Section title="Skills">
      {names.length === 0 ? (
        <p className="muted">No skill stands for this call.</p>
      ) : (
        <p>
          This call counts as <Links kind="skill" ids={names} />.
        </p>
      )}
      <div className="row">
        <Button icon={Plus} onClick={() => setMaking(true)}>
          Make a skill from this call
        </Button>
      </div>
      {isMaking && <MakeSkillDialog call={call} onClose={() => setMaking(false)} />}
    </Section>
  );
}
