import { TriangleAlert } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { appStore } from "../../app/app-store";
import { useBench } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { isOutdated, type Trial, useSimulation } from "../../app/simulation/simulation";
import { useApp } from "../../app/use-app";
import { figure, LIMITS } from "../../model";
import { Button } from "../widgets/Button";
import { termOf } from "../widgets/terms";

const useTyped = appStore<Record<string, string | undefined>>(() => ({}));

/** What was last put in a field of this project, kept while its sheet is closed. Until then, `usual`. */
export function useField(name: string, usual: string): [string, (text: string) => void] {
  const app = useApp();
  const key = `${useBench(({ session }) => session.projectId)} ${name}`;
  return [useTyped((typed) => typed[key]) ?? usual, (text) => useTyped.of(app).setState({ [key]: text })];
}

const RANGES = {
  runs: { min: 1, max: LIMITS.runs },
  seed: { min: 0, max: Number.MAX_SAFE_INTEGER - LIMITS.runs },
};

interface WholeFieldProps {
  label: string;
  kind: keyof typeof RANGES;
  field: ReturnType<typeof useField>;
  /** What an empty field means. Without it, a number is required. */
  placeholder?: string;
}

/** The browser checks it when its form is submitted. */
export function WholeField({ label, kind, field: [text, setText], placeholder }: WholeFieldProps): ReactNode {
  return (
    <label className="field whole-field">
      <span data-term={termOf(label)}>{label}</span>
      <input
        className="input"
        type="number"
        {...RANGES[kind]}
        required={placeholder === undefined}
        placeholder={placeholder}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
    </label>
  );
}

export function RunForm({
  onSubmit,
  children,
}: {
  onSubmit(): Promise<void> | undefined;
  children: ReactNode;
}): ReactNode {
  const app = useApp();
  return (
    <form
      className="run-form"
      onSubmit={(event) => {
        event.preventDefault();
        reportFailure(app, Promise.resolve(onSubmit()));
      }}
    >
      {children}
    </form>
  );
}

/** Starts its form's work. While any runs are going on, it cancels them. */
export function StartButton({ children }: { children: string }): ReactNode {
  const cancel = useSimulation(({ job }) => job?.cancel);
  return (
    <Button
      className="start-runs"
      type={cancel ? "button" : "submit"}
      look={cancel ? undefined : "primary"}
      onClick={(event) => {
        // It is a submit button again by the time that the click ends.
        if (cancel) event.preventDefault();
        cancel?.();
      }}
    >
      {cancel ? "Cancel" : children}
    </Button>
  );
}

export function JobProgress(): ReactNode {
  const job = useSimulation((state) => state.job);
  if (!job) return undefined;
  return (
    <div className="row job-progress muted small">
      <span className="truncate">{job.label}</span>
      <progress aria-label={job.label} value={job.done} max={job.total} />
      <span className="figures">
        {figure(job.done)} of {figure(job.total)}
      </span>
    </div>
  );
}

export function OutdatedNote({ trials }: { trials: readonly Trial[] }): ReactNode {
  const files = useBench((bench) => bench.files);
  const isAnyOutdated = useMemo(() => trials.some((trial) => isOutdated(trial, files)), [trials, files]);
  return (
    isAnyOutdated && (
      <p className="banner" data-tone="warn" role="status">
        <TriangleAlert />
        The project has changed since these runs. Run them again to see the difference.
      </p>
    )
  );
}
