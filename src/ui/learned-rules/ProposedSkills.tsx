import type { ReactNode } from "react";
import { type LearnedTool, skillNamesFor } from "../../analysis/learning";
import { accept } from "../../app/learned-rules/learned-rules";
import { useOwnProject } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { figure } from "../../model";
import { Button } from "../widgets/Button";
import { SkillLink } from "./RuleEvidence";

/** A skill for each tool that was called. */
export function ProposedSkills({ tools }: { tools: readonly LearnedTool[] }): ReactNode {
  const [app, project] = [useApp(), useOwnProject()];
  const skillOf = skillNamesFor(
    project,
    tools.map(({ tool }) => tool),
  );
  return (
    <div className="scroll">
      <table className="learned-table" aria-label="A skill for each tool">
        <thead>
          <tr>
            <th>Tool</th>
            <th className="figures">Calls</th>
            <th className="figures">Failed</th>
            <th className="figures">Sessions</th>
            <th>Arguments</th>
            <th>Skill</th>
          </tr>
        </thead>
        <tbody>
          {tools.map(({ tool, calls, failed, episodes, arguments: names }) => {
            const skill = skillOf.get(tool) as string;
            return (
              <tr key={tool}>
                <td>
                  <code>{tool}</code>
                </td>
                <td className="figures">{figure(calls)}</td>
                <td className="figures">{figure(failed)}</td>
                <td className="figures">{figure(episodes)}</td>
                <td className="muted learned-arguments">{names.join(", ")}</td>
                <td>
                  {project.skills.has(skill) ? (
                    <SkillLink skill={skill} />
                  ) : (
                    <Button onClick={() => accept(app, [], [tool])}>Add {skill}</Button>
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
