import LESSONS from "virtual:lessons";
import { Check, GraduationCap } from "lucide-react";
import type { ReactNode } from "react";
import { openLesson, useLanguage } from "../../app/lessons/lessons";
import { returnToLesson } from "../../app/lessons/panels";
import { type Sitting, useLessons } from "../../app/lessons/progress";
import { useBench, useWorkbench } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import type { Wording } from "../../model";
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

function Lessons(): ReactNode {
  const app = useApp();
  const [words, language] = [useWords(), useLanguage()];
  const projectId = useBench(({ session }) => session.projectId);
  return (
    <ol className="lesson-list" aria-label={words.lessons} lang={language}>
      {useEntries().map(({ id, title, summary, mark, isFinished, sittings, open }) => (
        <li key={id}>
          <button
            type="button"
            className="list-row"
            aria-current={sittings.some(([each]) => each === projectId)}
            onClick={() =>
              reportFailure(
                app,
                open().then(() => returnToLesson(app)),
              )
            }
          >
            <span className="lesson-letter" data-finished={isFinished}>
              {isFinished ? <Check role="img" aria-label={words.isFinished} aria-hidden={false} /> : mark}
            </span>
            <span className="two-lines">
              <Phrase wording={title} />
              {summary && (
                <span className="muted">
                  <Phrase wording={summary} />
                </span>
              )}
            </span>
            {sittings.some(([, { stage, marks }]) => stage !== "finished" && marks.length > 1) && (
              <span className="muted small">{words.isBegun}</span>
            )}
          </button>
        </li>
      ))}
    </ol>
  );
}

export function LessonList(): ReactNode {
  const [words, language] = [useWords(), useLanguage()];
  return (
    <section className="pane scroll learn" aria-label={words.lessons} lang={language}>
      <header className="stack">
        <div className="row">
          <h2 className="grow">{words.lessons}</h2>
          <LanguageSwitch />
        </div>
        <p className="muted">{words.about}</p>
      </header>
      <Lessons />
      <p className="muted small">{words.byModel}</p>
    </section>
  );
}
