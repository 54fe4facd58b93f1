import { FileClock, FileText, Plus, Trash2, TriangleAlert } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useGuidance } from "../../app/advice/guidance";
import { skillStatus } from "../../app/advice/skill-status";
import { importProjectSession, useSessionFiles } from "../../app/session/session-files";
import { useBench, useProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { select, showFile, useIsSelected, useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { byCodePoint, type ProjectFile, type Skill } from "../../model";
import { askForNewFile, askToAdd, askToDeleteFile } from "../editor/item-questions";
import { RULE_MEANINGS } from "../inspector/rule-meanings";
import { pickFolder } from "../shell/pickers";
import { UseCount } from "../skill-use/UseCount";
import { Button } from "../widgets/Button";
import { Empty } from "../widgets/Section";
import { SKILL_LOOKS } from "../widgets/skill-looks";
import { VirtualList } from "../widgets/VirtualList";

const FILTER_FROM_SKILLS = 12;

function SkillRow({ skill }: { skill: Skill }): ReactNode {
  const app = useApp();
  const { next, route } = useGuidance();
  const status = useBench(({ project, world }) => skillStatus(project, world, skill, next, route));
  const isLive = useScreen(({ mode }) => mode === "live");
  const { icon: Icon, tone, label } = SKILL_LOOKS[status];
  return (
    <button
      type="button"
      className="list-row"
      title={isLive ? `${skill.label}: ${label}` : skill.label}
      aria-current={useIsSelected("skill", skill.name)}
      onClick={() => select(app, { kind: "skill", id: skill.name })}
    >
      {isLive && <Icon className="toned" data-tone={tone} role="img" aria-label={label} aria-hidden={false} />}
      <span className="truncate">{skill.label}</span>
      <UseCount name={skill.name} />
    </button>
  );
}

export function SkillList(): ReactNode {
  const app = useApp();
  const { skills } = useProject();
  const [typed, setTyped] = useState("");
  const hasFilter = skills.size >= FILTER_FROM_SKILLS;
  const query = hasFilter ? typed.trim().toLowerCase() : "";
  const shown = useMemo(
    () =>
      [...skills.values()]
        .filter(({ label }) => label.toLowerCase().includes(query))
        .sort((a, b) => byCodePoint(a.label, b.label)),
    [skills, query],
  );
  if (skills.size === 0)
    return <Empty action={<Button onClick={() => pickFolder(app)}>Open a folder…</Button>}>No skills here yet.</Empty>;
  return (
    <>
      {hasFilter && (
        <input
          className="input side-filter"
          type="search"
          aria-label="Filter skills"
          placeholder="Filter"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      )}
      <VirtualList label="Skills" count={shown.length}>
        {(index) => <SkillRow skill={shown[index] as Skill} />}
      </VirtualList>
    </>
  );
}

function RuleList({ kind, label }: { kind: "trigger" | "view"; label: string }): ReactNode {
  const app = useApp();
  const names = useProject()[`${kind}s`].map(({ name }) => name);
  const selected = useScreen(({ selection }) => (selection?.kind === kind ? selection.id : undefined));
  return (
    <>
      {names.length === 0 ? (
        <Empty>{RULE_MEANINGS[kind]}</Empty>
      ) : (
        <VirtualList label={label} count={names.length}>
          {(index) => {
            const id = names[index] as string;
            return (
              <button
                type="button"
                className="list-row"
                aria-current={id === selected}
                onClick={() => select(app, { kind, id })}
              >
                <span className="truncate">{id}</span>
              </button>
            );
          }}
        </VirtualList>
      )}
      <Button className="side-filter" icon={Plus} onClick={() => askToAdd(app, kind)}>
        Add a {kind}
      </Button>
    </>
  );
}

export const TriggerList = (): ReactNode => <RuleList kind="trigger" label="Triggers" />;
export const ViewList = (): ReactNode => <RuleList kind="view" label="Views" />;

function FileRow({
  file,
  isSession,
  isBroken,
}: {
  file: ProjectFile;
  isSession: boolean;
  isBroken: boolean;
}): ReactNode {
  const app = useApp();
  const { path } = file;
  const isOpen = useScreen(({ openFile }) => openFile?.file === path);
  const slash = path.lastIndexOf("/");
  const open = (): void =>
    isSession ? reportFailure(app, importProjectSession(app, file)) : showFile(app, { file: path, line: 1 });
  const Icon = isSession ? FileClock : FileText;
  return (
    <div className="list-row file-row" aria-current={isOpen}>
      <button type="button" className="row grow" title={path} onClick={open}>
        {isBroken ? (
          <TriangleAlert className="toned" data-tone="bad" role="img" aria-label="has errors" aria-hidden={false} />
        ) : (
          <Icon className="muted" />
        )}
        <span className="two-lines">
          <span className="truncate">{path.slice(slash + 1)}</span>
          <span className="truncate muted small">
            {isSession ? "opens as a session" : path.slice(0, Math.max(0, slash))}
          </span>
        </span>
      </button>
      <Button icon={Trash2} aria-label={`Delete ${path}`} onClick={() => askToDeleteFile(app, path)} />
    </div>
  );
}

export function FileList(): ReactNode {
  const app = useApp();
  const files = useBench((bench) => bench.files);
  const { diagnostics } = useProject();
  const sessions = new Set(useSessionFiles());
  const broken = useMemo(
    () => new Set(diagnostics.filter(({ severity }) => severity === "error").map(({ file }) => file)),
    [diagnostics],
  );
  return (
    <>
      {files.length === 0 ? (
        <Empty>No files yet. Drop a folder anywhere on this page.</Empty>
      ) : (
        <VirtualList label="Files" count={files.length} rowHeight={38}>
          {(index) => {
            const file = files[index] as ProjectFile;
            return <FileRow file={file} isSession={sessions.has(file)} isBroken={broken.has(file.path)} />;
          }}
        </VirtualList>
      )}
      <Button className="side-filter" icon={Plus} onClick={() => askForNewFile(app)}>
        New file
      </Button>
    </>
  );
}
