import { proxy } from "comlink";
import { useEffect, useState } from "react";
import type { SensorLog } from "../../app/import/sensor-import";
import { describeError } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import type { Ambiguity, SensorChoices, SensorPreview, Undecodable } from "../../formats";
import type { PreviewResult } from "../../formats/sensors/preview";
import { unreadable } from "../../model";
import { askSensorHost } from "../../workers/sensor/sensor-client";

interface Answer {
  choices?: SensorChoices;
  /** The last that could be made, so that a choice that fails can be taken back. */
  preview?: SensorPreview;
  problem?: string;
  undecodable?: Undecodable;
  /** Those that the user has answered stay, so that the answer can be changed. */
  questions: Ambiguity[];
}

function answerAfter(before: Answer, choices: SensorChoices, read: PreviewResult): Answer {
  if (!read.ok) return { ...before, choices, problem: read.problem, undecodable: read.undecodable };
  const answered = before.questions.filter(({ setting }) => choices[setting] !== undefined);
  const questions = [...answered, ...read.value.ambiguities].sort((a, b) => a.setting.localeCompare(b.setting));
  return { choices, preview: read.value, questions };
}

/** Reads the whole log again, in a worker, whenever the choices change. */
export function usePreview(log: SensorLog, choices: SensorChoices): Answer & { isReading: boolean; share?: number } {
  const app = useApp();
  const [answer, setAnswer] = useState<Answer>({ questions: [] });
  const [share, setShare] = useState<number>();
  useEffect(() => {
    const reading = new AbortController();
    const { signal } = reading;
    const onProgress = proxy((done: number) => signal.aborted || setShare(done));
    const show = (read: PreviewResult): void => {
      if (!signal.aborted) setAnswer((before) => answerAfter(before, choices, read));
    };
    setShare(undefined);
    askSensorHost<PreviewResult>(app.startWorker, (host) => host.preview(log, choices, onProgress), signal).then(
      show,
      (error) => show(unreadable(describeError(error))),
    );
    return () => reading.abort();
  }, [log, choices]);
  return { ...answer, isReading: answer.choices !== choices, share };
}
