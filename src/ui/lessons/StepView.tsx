import { ArrowRight, Check, Flag, Lightbulb, LocateFixed, RotateCcw, Undo2, X } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { ActorRefFrom } from "xstate";
import { indexOf, type LessonSnapshot, type lessonMachineOf, stepOf } from "../../app/lessons/machine";
import { useApp } from "../../app/use-app";
import type { Choice, Wording } from "../../model";
import { Button } from "../widgets/Button";
import { focusUnlessInMenu } from "./focus";
import { Pointer, showWhere } from "./Pointer";
import { Phrase, Prose } from "./Prose";
import { useWords } from "./words";

interface StepProps {
  snapshot: LessonSnapshot;
  send: ActorRefFrom<ReturnType<typeof lessonMachineOf>>["send"];
}

const REMARKS = {
  good: { tone: "good", Icon: Check },
  wrong: { tone: "bad", Icon: X },
  hint: { tone: "warn", Icon: Lightbulb },
};

function Remark({
  kind,
  lead,
  texts,
  step,
}: {
  kind: keyof typeof REMARKS;
  lead: string;
  texts: (Wording | undefined)[];
  step: { say: Wording };
}): ReactNode {
  const { tone, Icon } = REMARKS[kind];
  const [first, second] = texts.filter((text) => text !== undefined);
  const self = useRef<HTMLDivElement>(null);
  useEffect(() => {
    self.current?.scrollIntoView({ block: "nearest" });
  }, []);
  const opening = (
    <strong className="toned lesson-lead">
      <Icon /> {lead}{" "}
    </strong>
  );
  return (
    <div ref={self} className="callout stack" data-tone={tone} data-remark={kind}>
      <Prose wording={first} lead={opening} after={[step.say]} />
      {second && <Prose wording={second} after={[step.say, first]} />}
    </div>
  );
}

function Choices({
  choices,
  tried,
  isDone,
  onChoose,
}: {
  choices: Choice[];
  tried: number[];
  isDone: boolean;
  onChoose(index: number): void;
}): ReactNode {
  const words = useWords();
  return (
    <fieldset className="stack lesson-choices" aria-label={words.choices}>
      {choices.map(({ text, isRight }, index) => {
        const verdict = tried.includes(index) ? (isRight ? "right" : "wrong") : undefined;
        // Once answered, the room goes to the explanation.
        if (isDone && verdict !== "right") return null;
        return (
          <button
            key={index}
            type="button"
            data-choice={index}
            data-verdict={verdict}
            aria-disabled={isDone}
            onClick={() => onChoose(index)}
          >
            <span className="lesson-letter" aria-hidden="true">
              {verdict === "right" ? <Check /> : verdict === "wrong" ? <X /> : String.fromCharCode(65 + index)}
            </span>
            <Phrase wording={text} />
            {verdict && <span className="unseen">{words[verdict]}</span>}
          </button>
        );
      })}
    </fieldset>
  );
}

/** Mounted anew for each step. */
export function StepView({ snapshot, send }: StepProps): ReactNode {
  const app = useApp();
  const words = useWords();
  const { context } = snapshot;
  const [index, count, step] = [indexOf(context), context.lesson.steps.length, stepOf(context)];
  const isBusy = !snapshot.matches("step");
  const isOnlyRead = step.choices.length === 0 && !step.until;
  const isDone = context.stage === "done";
  const chosen = step.choices[context.tried.at(-1) ?? -1];
  const [hintsAsked, setHintsAsked] = useState(0);
  const onRequest = step.hints.filter(({ when }) => !when);
  const wrongTurn = step.hints[context.hint ?? -1];

  const text = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!isBusy) focusUnlessInMenu(text.current);
  }, [isBusy]);

  return (
    <>
      <div
        className="scroll stack lesson-body"
        data-step={index + 1}
        data-state={isBusy ? "busy" : isDone ? "done" : isOnlyRead ? "reading" : "working"}
      >
        <div ref={text} className="stack lesson-say" tabIndex={-1}>
          <div className="row muted lesson-count">
            <span>{words.step(index + 1, count)}</span>
            <progress className="grow" aria-hidden="true" max={count} value={index + (isDone ? 1 : 0)} />
            {step.isChallenge && (
              <strong className="row toned" data-tone="accent">
                <Flag /> {words.challenge}
              </strong>
            )}
          </div>
          <Prose wording={step.say} />
        </div>
        {step.choices.length > 0 && (
          <Choices
            choices={step.choices}
            tried={context.tried}
            isDone={isDone}
            onChoose={(choice) => send({ type: "choose", choice })}
          />
        )}
        <div role="status" className="stack">
          {isDone && (
            <Remark kind="good" step={step} lead={chosen ? words.right : words.done} texts={[chosen?.why, step.why]} />
          )}
          {!isDone && chosen && (
            <Remark key={context.tried.length} kind="wrong" step={step} lead={words.wrong} texts={[chosen.why]} />
          )}
          {!isDone &&
            [...onRequest.slice(0, hintsAsked), ...(wrongTurn ? [wrongTurn] : [])].map((hint) => (
              <Remark key={step.hints.indexOf(hint)} kind="hint" step={step} lead={words.hint} texts={[hint.say]} />
            ))}
        </div>
        {isOnlyRead && step.why && <Prose wording={step.why} after={[step.say]} />}
        {!isDone && !isOnlyRead && (
          <div className="row wrap">
            {step.point && (
              <Button look="quiet" icon={LocateFixed} onClick={() => showWhere(app, step)}>
                {words.showMe}
              </Button>
            )}
            {onRequest.length > 0 && (
              <Button
                look="quiet"
                icon={Lightbulb}
                data-action="hint"
                aria-disabled={hintsAsked >= onRequest.length}
                onClick={() => setHintsAsked(hintsAsked + 1)}
              >
                {words.askForHint}
              </Button>
            )}
          </div>
        )}
      </div>
      <div className="stack lesson-actions">
        {isDone || isOnlyRead ? (
          <Button
            look="primary"
            className="lesson-go"
            data-action="continue"
            onClick={() => send({ type: "continue" })}
          >
            {index === count - 1 ? words.finish : words.continue} <ArrowRight />
          </Button>
        ) : (
          step.until && <p className="muted lesson-waiting">{words.waiting}</p>
        )}
        <div className="row">
          <Button look="quiet" icon={RotateCcw} data-action="retry" onClick={() => send({ type: "retry" })}>
            {words.retry}
          </Button>
          <span className="grow" />
          {index > 0 && (
            <Button look="quiet" icon={Undo2} data-action="back" onClick={() => send({ type: "back" })}>
              {words.back}
            </Button>
          )}
        </div>
      </div>
      {step.point && !isDone && <Pointer target={step.point} show={step.show} />}
    </>
  );
}
