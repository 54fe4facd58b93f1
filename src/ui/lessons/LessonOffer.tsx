import { GraduationCap, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useLanguage } from "../../app/lessons/lessons";
import { startOwnLesson } from "../../app/lessons/library";
import { useLessons } from "../../app/lessons/progress";
import { useBench, useProject } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { Button } from "../widgets/Button";
import { LessonMistakes } from "./LessonMistakes";
import { Phrase } from "./Prose";
import { useWords } from "./words";
import "./lessons.css";

/** The banner of a project that has a lesson.yaml. */
export default function LessonOffer(): ReactNode {
  const app = useApp();
  const [words, language] = [useWords(), useLanguage()];
  const { lesson } = useProject();
  const projectId = useBench(({ session }) => session.projectId);
  const isBegun = useLessons(({ sittings }) => (sittings[projectId]?.stage ?? "finished") !== "finished");
  return (
    <div className="banner" data-tone={lesson ? "accent" : "bad"} lang={language}>
      {lesson ? (
        <>
          <GraduationCap />
          <p className="grow">
            {words.offer}{" "}
            <strong>
              <Phrase wording={lesson.title} />
            </strong>
          </p>
          <Button look="primary" onClick={() => startOwnLesson(app)}>
            {isBegun ? words.resume : words.start}
          </Button>
        </>
      ) : (
        <>
          <TriangleAlert />
          <LessonMistakes />
        </>
      )}
    </div>
  );
}
