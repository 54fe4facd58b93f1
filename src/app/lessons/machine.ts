import { assign, fromCallback, fromPromise, type SnapshotFrom, setup } from "xstate";
import { passesCheck } from "../../analysis";
import type { Lesson, LessonStep } from "../../model";
import { type App, perApp } from "../app";
import { currentBench } from "../session/workbench";
import { showFailure } from "../shell/notices";
import { openFirstSession } from "./library";
import { arrangeFor, showPanelsOf } from "./panels";
import { rememberPlace, resumePlace } from "./place";
import type { Mark, Progress, Sitting } from "./progress";
import { returnToStep } from "./return";
import { clearRefusals, holdStill, markWorld, watchClassroom } from "./world";

interface Context extends Sitting {
  lesson: Lesson;
  /** Which of the step's hints applies to the world as it is. */
  hint: number | undefined;
  showsAll: boolean;
}

type Event =
  | { type: "choose"; choice: number }
  | { type: "met" }
  | { type: "hint"; hint: number | undefined }
  | { type: "continue" }
  | { type: "retry" }
  | { type: "back" }
  | { type: "restart" }
  | { type: "toggleAll" }
  | { type: "edited"; lesson: Lesson }
  /** Another tab has come further. */
  | { type: "overtaken"; progress: Progress };

/** A teacher may take steps out while the lesson is open. */
export const indexOf = ({ marks, lesson }: Context): number =>
  Math.max(0, Math.min(marks.length, lesson.steps.length) - 1);
export const stepOf = (context: Context): LessonStep => context.lesson.steps[indexOf(context)] as LessonStep;
const markOf = ({ marks }: Context): Mark => marks.at(-1) as Mark;

const watchingOf = perApp((app) =>
  fromCallback<Event, Context>(({ input, sendBack }) => {
    const { until, hints } = stepOf(input);
    const checks = [until, ...hints.map(({ when }) => when)].filter((check) => check !== undefined);
    return watchClassroom(app, markOf(input), checks, (room) => {
      if (until && passesCheck(until, room)) return sendBack({ type: "met" });
      const hint = hints.findIndex(({ when }) => when && passesCheck(when, room));
      sendBack({ type: "hint", hint: hint < 0 ? undefined : hint });
    });
  }),
);

const reportError = (app: App, { event }: { event: { error: unknown } }): void => showFailure(app, event.error);

/** A step that was met stays met, whatever happens to the world before the learner goes on. */
export const lessonMachineOf = perApp((app) =>
  setup({
    types: { context: {} as Context, events: {} as Event, input: {} as Sitting & { lesson: Lesson } },
    actors: {
      watching: watchingOf(app),
      marking: fromPromise<Mark, Context>(({ input }) => markWorld(app, input.slug, input.marks.length === 0)),
      remembering: fromCallback(() => rememberPlace(app)),
      placing: fromPromise<void, Context>(({ input }) => resumePlace(app, markOf(input))),
      returning: fromPromise<Mark[], Context>(({ input }) => returnToStep(app, input.marks, input.slug, input.lesson)),
      restarting: fromPromise<void, Context>(({ input }) => {
        const { session, files } = currentBench(app);
        return openFirstSession(app, session.projectId, files, input.lesson);
      }),
    },
    guards: {
      isLast: ({ context }) => indexOf(context) === context.lesson.steps.length - 1,
      isOnlyRead: ({ context }) => stepOf(context).choices.length === 0 && !stepOf(context).until,
    },
    actions: {
      showPanels: ({ context }) => showPanelsOf(app, stepOf(context), context.showsAll),
      arrange: ({ context }) => arrangeFor(app, stepOf(context)),
      clearAnswers: assign({ stage: "working", tried: [], hint: undefined }),
      countRewind: assign({ rewinds: ({ context }) => (context.rewinds ?? 0) + 1 }),
      takeLesson: assign(({ event }) => (event.type === "edited" ? { lesson: event.lesson } : {})),
      noteChoice: assign(({ context, event }) =>
        event.type === "choose" ? { tried: [...context.tried, event.choice] } : {},
      ),
    },
  }).createMachine({
    context: ({ input }) => ({ ...input, hint: undefined, showsAll: false }),
    initial: "resuming",
    on: {
      toggleAll: { actions: [assign({ showsAll: ({ context }) => !context.showsAll }), "showPanels"] },
      edited: { actions: ["takeLesson", "showPanels"] },
      restart: ".restarting",
      overtaken: { target: ".resuming", actions: assign(({ event }) => ({ ...event.progress, hint: undefined })) },
    },
    states: {
      resuming: {
        entry: "showPanels",
        always: [
          { guard: ({ context }) => context.marks.length === 0, target: "beginning" },
          { guard: ({ context }) => context.stage === "finished", target: "finished" },
          { target: "placing" },
        ],
      },
      /** Before the step is watched, or it could pass wherever the session happened to open. */
      placing: {
        invoke: {
          src: "placing",
          input: ({ context }) => context,
          onDone: "placed",
          onError: { target: "placed", actions: (given) => reportError(app, given) },
        },
      },
      placed: {
        always: [
          { guard: ({ context }) => context.stage === "done", target: "step.done", actions: "arrange" },
          { target: "step", actions: "arrange" },
        ],
      },
      beginning: {
        entry: () => clearRefusals(app),
        invoke: {
          src: "marking",
          input: ({ context }) => context,
          onDone: {
            target: "step",
            actions: [
              assign({ marks: ({ context, event }) => [...context.marks, event.output] }),
              "clearAnswers",
              "showPanels",
              "arrange",
            ],
          },
          onError: { target: "failed", actions: (given) => reportError(app, given) },
        },
      },
      returning: {
        entry: ["countRewind", "clearAnswers", () => clearRefusals(app)],
        invoke: {
          src: "returning",
          input: ({ context }) => context,
          onDone: {
            target: "step",
            actions: [assign({ marks: ({ event }) => event.output }), "showPanels", "arrange"],
          },
          onError: { target: "step", actions: (given) => reportError(app, given) },
        },
      },
      restarting: {
        entry: ["countRewind", assign({ marks: [] }), "clearAnswers"],
        invoke: {
          src: "restarting",
          input: ({ context }) => context,
          onDone: "beginning",
          onError: { target: "failed", actions: (given) => reportError(app, given) },
        },
      },
      step: {
        initial: "working",
        invoke: { src: "remembering" },
        on: {
          retry: "returning",
          back: {
            guard: ({ context }) => indexOf(context) > 0,
            target: "returning",
            actions: assign({ marks: ({ context }) => context.marks.slice(0, indexOf(context)) }),
          },
          continue: [{ guard: "isOnlyRead", target: "leaving" }],
        },
        states: {
          working: {
            invoke: { src: "watching", input: ({ context }) => context },
            on: {
              met: { target: "done", actions: () => holdStill(app) },
              hint: {
                guard: ({ context, event }) => context.hint !== event.hint,
                actions: assign({ hint: ({ event }) => event.hint }),
              },
              choose: [
                {
                  guard: ({ context, event }) => stepOf(context).choices[event.choice]?.isRight === true,
                  target: "done",
                  actions: "noteChoice",
                },
                { actions: "noteChoice" },
              ],
              edited: { target: "working", reenter: true, actions: ["takeLesson", "showPanels"] },
            },
          },
          done: { entry: assign({ stage: "done", hint: undefined }), on: { continue: "#leaving" } },
        },
      },
      leaving: { id: "leaving", always: [{ guard: "isLast", target: "finished" }, { target: "beginning" }] },
      finished: { entry: [assign({ stage: "finished" }), () => clearRefusals(app)] },
      /** Only starting over leads out of here. */
      failed: {},
    },
  }),
);

export type LessonSnapshot = SnapshotFrom<ReturnType<typeof lessonMachineOf>>;
