import LESSONS from "virtual:lessons";
import { useActor } from "@xstate/react";
import { ArrowRight, CircleCheck, List, X } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useLanguage } from "../../app/lessons/lessons";
import { leaveLesson, openBuiltIn } from "../../app/lessons/library";
import { indexOf, lessonMachineOf } from "../../app/lessons/machine";
import { compareSteps, type Sitting, saveProgress, useLessons } from "../../app/lessons/progress";
import { useShownPanels } from "../../app/lessons/shown-panels";
import { currentBench, useBench, useProject } from "../../app/session/workbench";
import { showWorkspace } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import type { Lesson } from "../../model";
import { Button } from "../widgets/Button";
import { ask } from "../widgets/Question";
import { focusUnlessInMenu } from "./focus";
import { LanguageSwitch } from "./LanguageSwitch";
import { LessonMistakes } from "./LessonMistakes";
import { Phrase, Prose } from "./Prose";
import { StepView } from "./StepView";
import { useWords } from "./words";
import "./lessons.css";

const placeOf = (slug: string | undefined): number => LESSONS.findIndex((lesson) => lesson.slug === slug);

function Ending({ lesson, slug }: { lesson: Lesson; slug: string | undefined }): ReactNode {
  const app = useApp();
  const words = useWords();
  const next = slug === undefined ? undefined : LESSONS[placeOf(slug) + 1];
  const text = useRef<HTMLDivElement>(null);
  useEffect(() => focusUnlessInMenu(text.current), []);
  return (
    <>
      <div ref={text} className="scroll stack lesson-body lesson-say" tabIndex={-1} data-state="finished">
        <div className="callout stack" data-tone="good">
          <strong className="row toned">
            <CircleCheck /> {words.finished}
          </strong>
          {lesson.summary && <Prose wording={lesson.summary} />}
        </div>
        {next && (
          <p>
            <span className="muted">{words.numbered(placeOf(next.slug) + 1, LESSONS.length)}</span>
            <br />
            <strong>
              <Phrase wording={next.title} />
            </strong>
          </p>
        )}
        {!next && slug !== undefined && <p>{words.wasLast}</p>}
      </div>
      <div className="stack lesson-actions">
        <Button
          look="primary"
          className="lesson-go"
          data-action="next"
          onClick={() => (next ? openBuiltIn(app, next.slug) : leaveLesson(app))}
        >
          {next ? words.next : words.leave} <ArrowRight />
        </Button>
      </div>
    </>
  );
}

function Player({ projectId, lesson }: { projectId: string; lesson: Lesson }): ReactNode {
  const app = useApp();
  const words = useWords();
  const sitting = useLessons(({ sittings }) => sittings[projectId]);
  const [snapshot, send] = useActor(lessonMachineOf(app), { input: { ...(sitting as Sitting), lesson } });
  const { slug, marks, stage, tried, rewinds, showsAll } = snapshot.context;
  useEffect(() => send({ type: "edited", lesson }), [send, lesson]);
  // Between steps the world is not yet the step's, so another tab must not be sent there.
  const isSettled = snapshot.matches("step") || snapshot.matches("finished");
  useEffect(() => {
    if (isSettled) saveProgress(app, projectId, { marks, stage, tried, rewinds }, currentBench(app).revision);
  }, [projectId, isSettled, marks, stage, tried, rewinds]);
  useEffect(() => {
    if (isSettled && sitting && compareSteps(sitting, { marks, stage, tried, rewinds }) > 0)
      send({ type: "overtaken", progress: sitting });
  }, [send, sitting, isSettled, marks, stage, tried, rewinds]);
  useEffect(() => () => useShownPanels.of(app).setState({}, true), []);
  async function askToStartOver(): Promise<void> {
    const description = slug === undefined ? words.restartKeeps : words.restartReplaces;
    const question = { title: words.askToRestart, description, verb: words.restart, cancel: words.cancel };
    if ((await ask(app, question)) === undefined) return;
    await (slug === undefined ? send({ type: "restart" }) : openBuiltIn(app, slug, true));
  }
  const { translatedBy } = lesson;
  return (
    <>
      <h2 className="lesson-title">
        <Phrase wording={lesson.title} />
      </h2>
      {snapshot.matches("finished") ? (
        <Ending lesson={lesson} slug={slug} />
      ) : snapshot.matches("failed") || marks.length === 0 ? (
        <p className="scroll lesson-body">{snapshot.matches("failed") && words.failed}</p>
      ) : (
        <StepView key={indexOf(snapshot.context)} snapshot={snapshot} send={send} />
      )}
      <footer className="lesson-foot muted">
        <div className="row">
          <Button look="quiet" data-action="restart" onClick={askToStartOver}>
            {words.restart}
          </Button>
          <span className="grow" />
          <Button look="quiet" data-action="show-all" onClick={() => send({ type: "toggleAll" })}>
            {showsAll ? words.showFewer : words.showAll}
          </Button>
        </div>
        {translatedBy && <p className="small">{translatedBy === "model" ? words.byModel : words.by(translatedBy)}</p>}
      </footer>
    </>
  );
}

/** A column of its own, so that it covers nothing. */
export default function LessonCard(): ReactNode {
  const app = useApp();
  const [words, language] = [useWords(), useLanguage()];
  const { lesson } = useProject();
  const projectId = useBench(({ session }) => session.projectId);
  const place = placeOf(useLessons(({ sittings }) => sittings[projectId]?.slug));
  // While a teacher is in the middle of an edit, the last version that could be read stays on screen.
  const [sound, setSound] = useState(lesson && { projectId, lesson });
  if (lesson && (lesson !== sound?.lesson || projectId !== sound.projectId)) setSound({ projectId, lesson });
  return (
    <section className="pane lesson-card" aria-label={words.lesson} lang={language}>
      <div className="bar">
        <Button look="quiet" icon={List} tip={words.allLessons} onClick={() => showWorkspace(app, "learn")}>
          {place < 0 ? words.lessons : words.numbered(place + 1, LESSONS.length)}
        </Button>
        <span className="grow" />
        <LanguageSwitch />
        <Button icon={X} tip={words.leave} data-action="leave" onClick={() => leaveLesson(app)} />
      </div>
      {!lesson && (
        <div className="callout lesson-mistakes" data-tone="bad">
          <LessonMistakes />
        </div>
      )}
      {sound?.projectId === projectId && <Player key={projectId} {...sound} />}
    </section>
  );
}
