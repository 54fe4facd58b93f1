import { Bug, FlaskConical, GraduationCap, type LucideIcon, PencilRuler } from "lucide-react";
import type { ReactNode } from "react";
import { showWorkspace, useScreen, WORKSPACES, type Workspace } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { Button } from "../widgets/Button";

export const WORKSPACE_LOOKS: Record<Workspace, { label: string; purpose: string; icon: LucideIcon }> = {
  design: { label: "Design", purpose: "link and edit skills", icon: PencilRuler },
  simulate: { label: "Simulate", purpose: "run the agent against a world", icon: FlaskConical },
  debug: { label: "Debug", purpose: "read and audit recorded sessions", icon: Bug },
  learn: { label: "Learn", purpose: "short lessons on the ideas", icon: GraduationCap },
};

export function WorkspaceSwitch(): ReactNode {
  const app = useApp();
  const open = useScreen(({ workspace }) => workspace);
  return (
    <nav className="row workspace-switch" aria-label="Workspaces">
      {WORKSPACES.map((workspace, index) => {
        const { label, purpose, icon } = WORKSPACE_LOOKS[workspace];
        return (
          <Button
            key={workspace}
            look="quiet"
            icon={icon}
            tip={`${label}: ${purpose}`}
            shortcut={String(index + 1)}
            aria-current={workspace === open ? "page" : undefined}
            onClick={() => showWorkspace(app, workspace)}
          >
            {label}
          </Button>
        );
      })}
    </nav>
  );
}
