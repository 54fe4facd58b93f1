import {
  BookOpen,
  Check,
  ChevronDown,
  Download,
  FileInput,
  FolderOpen,
  GitCompare,
  HardDrive,
  List,
  Pencil,
  Plus,
  Trash2,
} from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { canPickFolder } from "../../app/folder/picker";
import {
  addEmptyProject,
  EXAMPLES,
  type Example,
  openExample,
  openProject,
  startSession,
} from "../../app/project/library";
import { downloadProject } from "../../app/project/project-zip";
import { openSession } from "../../app/session/actions";
import { importProjectSession, useSessionFiles } from "../../app/session/session-files";
import { useBench, useWorkbench } from "../../app/session/workbench";
import { showDialog } from "../../app/shell/screen";
import { showPanel } from "../../app/shell/workspaces";
import { useApp } from "../../app/use-app";
import { plural } from "../../model";
import type { ProjectOrigin } from "../../store";
import { showStorage } from "../storage/commands";
import { Button } from "../widgets/Button";
import { Menu, MenuItem, MenuLabel, MenuRule } from "../widgets/Menu";
import { askForRecording, pickFiles, pickFolder } from "./pickers";
import { useOpenProjectRow, useProjectSessions } from "./use-library";

/** Those around the open one. Debug lists them all. */
const MOST_SESSIONS = 12;

const questions = () => import("./library-questions");

const switcher = (label: string, name: string, hint?: string): ReactElement => (
  <Button look="quiet" className="switcher" aria-label={`${label}: ${name}`}>
    <span className="truncate">{name}</span>
    {hint && <span className="muted small switcher-hint">{hint}</span>}
    <ChevronDown />
  </Button>
);

const labelOf = ({ kind }: ProjectOrigin): string => (kind === "new" ? "in this browser" : kind);

export function ProjectMenu(): ReactNode {
  const app = useApp();
  const projects = useWorkbench(({ library }) => library.projects);
  const open = useOpenProjectRow();
  if (!open) return null;
  const isUnopened = (example: string): boolean =>
    !projects.some(({ origin }) => origin.kind === "example" && origin.example === example);
  return (
    <Menu trigger={switcher("Project", open.name, labelOf(open.origin))}>
      <MenuLabel>Projects</MenuLabel>
      {projects
        .filter(({ origin }) => origin.kind !== "lesson")
        .map(({ id, name, origin }) => (
          <MenuItem
            key={id}
            icon={id === open.id ? Check : undefined}
            hint={labelOf(origin)}
            onSelect={() => openProject(app, id)}
          >
            {name}
          </MenuItem>
        ))}
      {(Object.keys(EXAMPLES) as Example[]).filter(isUnopened).map((example) => (
        <MenuItem key={example} icon={BookOpen} hint="example" onSelect={() => openExample(app, example)}>
          {EXAMPLES[example]}
        </MenuItem>
      ))}
      <MenuRule />
      <MenuItem icon={Plus} onSelect={() => addEmptyProject(app)}>
        New empty project
      </MenuItem>
      <MenuItem icon={FolderOpen} hint={canPickFolder(app) ? undefined : "as a copy"} onSelect={() => pickFolder(app)}>
        Open a folder of skills…
      </MenuItem>
      <MenuItem icon={FileInput} onSelect={() => pickFiles(app)}>
        Open files or a zip…
      </MenuItem>
      <MenuRule />
      <MenuItem icon={Download} onSelect={() => downloadProject(app)}>
        Download the project as a zip
      </MenuItem>
      <MenuItem icon={HardDrive} onSelect={() => showStorage(app)}>
        Storage and backup…
      </MenuItem>
      <MenuItem icon={Pencil} onSelect={async () => (await questions()).askToRename(app, "projects", open)}>
        Rename this project…
      </MenuItem>
      <MenuItem icon={Trash2} onSelect={async () => (await questions()).askToRemoveProject(app, open)}>
        Delete this project…
      </MenuItem>
    </Menu>
  );
}

export function SessionMenu(): ReactNode {
  const app = useApp();
  const sessions = useProjectSessions();
  const opened = useBench(({ session }) => session);
  const sessionFiles = useSessionFiles();
  const open = sessions.find(({ id }) => id === opened.id) ?? opened;
  const first = Math.max(0, Math.min(sessions.indexOf(open) - MOST_SESSIONS / 2, sessions.length - MOST_SESSIONS));
  return (
    <Menu trigger={switcher("Session", open.name)}>
      <MenuLabel>Sessions</MenuLabel>
      {sessions.slice(first, first + MOST_SESSIONS).map((session) => (
        <MenuItem
          key={session.id}
          icon={session.id === open.id ? Check : undefined}
          hint={plural(session.length, "event")}
          onSelect={() => openSession(app, session.id)}
        >
          {session.name}
        </MenuItem>
      ))}
      {sessions.length > MOST_SESSIONS && (
        <MenuItem icon={List} onSelect={() => showPanel(app, "sessions")}>
          List all {sessions.length} sessions
        </MenuItem>
      )}
      <MenuRule />
      <MenuItem icon={Plus} onSelect={() => startSession(app, open.projectId)}>
        New session
      </MenuItem>
      {sessionFiles.map((file) => (
        <MenuItem key={file.path} icon={FileInput} onSelect={() => importProjectSession(app, file)}>
          Open {file.path}
        </MenuItem>
      ))}
      <MenuItem icon={FileInput} onSelect={() => askForRecording(app)}>
        Open a recording…
      </MenuItem>
      <MenuRule />
      <MenuItem icon={GitCompare} onSelect={() => showDialog(app, "compare")}>
        Compare with another session…
      </MenuItem>
      <MenuItem icon={Pencil} onSelect={async () => (await questions()).askToRename(app, "sessions", open)}>
        Rename this session…
      </MenuItem>
      <MenuItem icon={Trash2} onSelect={async () => (await questions()).askToRemoveSession(app, open)}>
        Delete this session…
      </MenuItem>
    </Menu>
  );
}
