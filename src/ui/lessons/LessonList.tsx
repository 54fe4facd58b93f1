import LESSONS from "virtual:lessons";
import { Check, GraduationCap } from "lucide-react";
import type { ReactNode } from "react";
import { openLesson, useLanguage } from "../../app/lessons/lessons";
import { type Sitting, useLessons } from "../../app/lessons/progress";
import { useBench, useWorkbench } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { showDialog } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import type { Wording } from "../../model";
import { Dialog } from "../widgets/Dialog";
import { LanguageSwitch } from "./LanguageSwitch";
import { Phrase } from "./Prose";
import { useWords } from "./words";
import "./lessons.css";

interface Entry {
  id: string;
  title: Wording;
  summary?: Wording;
  /** Shown until the tick takes its place. */
  mark: ReactNode;
  isFinished: boolean;
  sittings: [projectId: string, sitting: Sitting][];
  open(): Promise<void>;
}

/** The built-in lessons, then those that were begun from a link or a folder. */
function useEntries(): Entry[] {
  const app = useApp();
  const { finished, sittings } = useLessons();
  const projects = useWorkbench(({ library }) => library.projects);
  const builtIn = LESSONS.map(
    ({ slug, title, summary }, index): Entry => ({
      id: slug,
      title,
      summary,
      mark: index + 1,
      isFinished: finished.includes(slug),
      sittings: Object.entries(sittings).filter(([, sitting]) => sitting.slug === slug),
      open: () => openLesson(app, slug),
    }),
  );
  const others = projects.flatMap(({ id, name }): Entry[] => {
    const sitting = sittings[id];
    if (!sitting || sitting.slug !== undefined) return [];
    const isFinished = sitting.stage === "finished" || sitting.ending !== undefined;
    const open = async (): Promise<void> => (await import("../../app/lessons/library")).resumeOwnLesson(app, id);
    return [{ id, title: { en: name }, mark: <GraduationCap />, isFinished, sittings: [[id, sitting]], open }];
  });
  return [...builtIn, ...others];
}

function Lessons({ isRoomy }: { isRoomy: boolean }): ReactNode {
  const app = useApp();
  const [words, language] = [useWords(), useLanguage()];
  const projectId = useBench(({ session }) => session.projectId);
  return (
    <ol className="scroll lesson-list" aria-label={words.lessons} lang={language} data-roomy={isRoomy}>
      {useEntries().map(({ id, title, summary, mark, isFinished, sittings, open }) => (
        <li key={id}>
          <button
            type="button"
            className="list-row"
            aria-current={sittings.some(([each]) => each === projectId)}
            onClick={() => {
              showDialog(app, undefined);
              reportFailure(app, open());
            }}
          >
            <span className="lesson-letter" data-finished={isFinished}>
              {isFinished ? <Check role="img" aria-label={words.isFinished} aria-hidden={false} /> : mark}
            </span>
            <span className="two-lines">
              <Phrase wording={title} />
              {isRoomy && summary && (
                <span className="muted">
                  <Phrase wording={summary} />
                </span>
              )}
            </span>
            {isRoomy && sittings.some(([, { stage, marks }]) => stage !== "finished" && marks.length > 1) && (
              <span className="muted small">{words.isBegun}</span>
            )}
          </button>
        </li>
      ))}
    </ol>
  );
}

export const LessonList = (): ReactNode => <Lessons isRoomy={false} />;

export function LessonsDialog(): ReactNode {
  const app = useApp();
  const [words, language] = [useWords(), useLanguage()];
  return (
    <Dialog
      title={words.lessons}
      description={<span lang={language}>{words.about}</span>}
      isWide
      onClose={() => showDialog(app, undefined)}
    >
      <Lessons isRoomy />
      <div className="row" lang={language}>
        <LanguageSwitch />
        <span className="muted">{words.byModel}</span>
      </div>
    </Dialog>
  );
}
