import LESSONS from "virtual:lessons";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { useLessons } from "../../app/lesson-progress";
import { openLesson, useLanguage } from "../../app/lessons";
import { reportFailure } from "../../app/notices";
import { showDialog } from "../../app/screen";
import { useBench } from "../../app/workbench";
import { Dialog } from "../widgets/Dialog";
import { LanguageSwitch } from "./LanguageSwitch";
import { Phrase } from "./Prose";
import { useWords } from "./words";
import "./lessons.css";

function open(slug: string): void {
  showDialog(undefined);
  reportFailure(openLesson(slug));
}

function Lessons({ isRoomy }: { isRoomy: boolean }): ReactNode {
  const [words, language] = [useWords(), useLanguage()];
  const { finished, sittings } = useLessons();
  const projectId = useBench(({ session }) => session.projectId);
  const begun = Object.values(sittings).filter(({ stage, marks }) => stage !== "finished" && marks.length > 1);
  return (
    <ol className="scroll lesson-list" aria-label={words.lessons} lang={language} data-roomy={isRoomy}>
      {LESSONS.map(({ slug, title, summary }, index) => {
        const isFinished = finished.includes(slug);
        return (
          <li key={slug}>
            <button
              type="button"
              className="list-row"
              aria-current={sittings[projectId]?.slug === slug}
              onClick={() => open(slug)}
            >
              <span className="lesson-letter" data-finished={isFinished}>
                {isFinished ? <Check role="img" aria-label={words.isFinished} aria-hidden={false} /> : index + 1}
              </span>
              <span className="two-lines">
                <Phrase wording={title} />
                {isRoomy && (
                  <span className="muted">
                    <Phrase wording={summary} />
                  </span>
                )}
              </span>
              {isRoomy && begun.some((sitting) => sitting.slug === slug) && (
                <span className="muted small">{words.isBegun}</span>
              )}
            </button>
          </li>
        );
      })}
    </ol>
  );
}

export const LessonList = (): ReactNode => <Lessons isRoomy={false} />;

export function LessonsDialog(): ReactNode {
  const [words, language] = [useWords(), useLanguage()];
  return (
    <Dialog
      title={words.lessons}
      description={<span lang={language}>{words.about}</span>}
      isWide
      onClose={() => showDialog(undefined)}
    >
      <Lessons isRoomy />
      <div className="row" lang={language}>
        <LanguageSwitch />
        <span className="muted">{words.byModel}</span>
      </div>
    </Dialog>
  );
}
