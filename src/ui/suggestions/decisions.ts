import { useMemo } from "react";
import type { Suggestion } from "../../analysis";
import { type App, perApp } from "../../app/app";
import { appStore, persistedStore } from "../../app/app-store";
import { useAnalysis } from "../../app/project/analysis";
import { currentBench, useBench } from "../../app/session/workbench";
import { oneAtATime } from "../../model";

/** The ids of dismissed suggestions, by project. Per browser, and safe to lose. */
const useDismissals = persistedStore<{ byProject: Record<string, string[]> }>(() => ({ byProject: {} }), {
  name: "worldbench.dismissed-suggestions",
  version: 1,
});

/** Accepted, but still in the last analysis. They leave the list at once, so no row moves under the next click. */
const useAccepted = appStore<{ ids: ReadonlySet<string> }>(() => ({ ids: new Set() }));

const stateOf = perApp(() => ({ writesUnderWay: 0 }));

function settle(app: App): void {
  const isSettled = stateOf(app).writesUnderWay === 0 && useAnalysis.of(app).getState().isCurrent;
  if (isSettled && useAccepted.of(app).getState().ids.size > 0) useAccepted.of(app).setState({ ids: new Set() });
}

/** Brings the accepted suggestions in step with each new analysis. */
export function settleAcceptedSuggestions(app: App): void {
  useAnalysis.of(app).subscribe(() => settle(app));
}

function undecided(
  all: readonly Suggestion[],
  dismissed: readonly string[] | undefined,
  accepted: ReadonlySet<string>,
): Suggestion[] {
  const hidden = new Set(dismissed);
  return all.filter(({ id }) => !hidden.has(id) && !accepted.has(id));
}

export const openSuggestions = (app: App): Suggestion[] =>
  undecided(
    useAnalysis.of(app).getState().suggestions,
    useDismissals.of(app).getState().byProject[currentBench(app).session.projectId],
    useAccepted.of(app).getState().ids,
  );

/** Returns what stops the calls. */
export function onSuggestionsChange(app: App, listener: () => void): () => void {
  const stops = [useAnalysis, useDismissals, useAccepted].map((store) => store.of(app).subscribe(listener));
  return () => {
    for (const stop of stops) stop();
  };
}

export function useSuggestions(): { open: Suggestion[]; dismissed: Suggestion[] } {
  const projectId = useBench(({ session }) => session.projectId);
  const ids = useDismissals(({ byProject }) => byProject[projectId]);
  const suggestions = useAnalysis((analysis) => analysis.suggestions);
  const accepted = useAccepted((state) => state.ids);
  return useMemo(() => {
    const hidden = new Set(ids);
    return { open: undecided(suggestions, ids, accepted), dismissed: suggestions.filter(({ id }) => hidden.has(id)) };
  }, [ids, accepted, suggestions]);
}

export function setDismissed(app: App, suggestions: readonly Suggestion[], isDismissed: boolean): void {
  const { projectId } = currentBench(app).session;
  useDismissals.of(app).setState(({ byProject }) => {
    const ids = new Set(byProject[projectId]);
    for (const { id } of suggestions) ids[isDismissed ? "add" : "delete"](id);
    return { byProject: { ...byProject, [projectId]: [...ids] } };
  });
}

const queueOf = perApp(oneAtATime);

/** One undo step, without any link that would keep a skill from running. Quick clicks are judged one after another. */
export function accept(app: App, links: readonly Suggestion[]): Promise<void> {
  const local = stateOf(app);
  local.writesUnderWay++;
  useAccepted.of(app).setState(({ ids }) => ({ ids: new Set([...ids, ...links.map(({ id }) => id)]) }));
  return queueOf(app)(() =>
    import("./write-links")
      .then(({ writeLinks }) => writeLinks(app, links))
      .finally(() => {
        local.writesUnderWay--;
        settle(app);
      }),
  );
}
