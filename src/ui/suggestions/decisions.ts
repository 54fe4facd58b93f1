import { useMemo } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { linkSkills, type SkillLink, type Suggestion } from "../../analysis";
import { useAnalysis } from "../../app/project/analysis";
import { edit } from "../../app/project/editing";
import { currentBench, useBench } from "../../app/session/workbench";
import { notify } from "../../app/shell/notices";
import { oneAtATime } from "../../workers/one-at-a-time";
import { plural } from "../widgets/wording";

/** The ids of dismissed suggestions, by project. Per browser, and safe to lose. */
const useDismissals = create<{ byProject: Record<string, string[]> }>()(
  persist(() => ({ byProject: {} }), { name: "worldbench.dismissed-suggestions", version: 1 }),
);

/** Accepted, but still in the last analysis. They leave the list at once, so no row moves under the next click. */
const useAccepted = create<{ ids: ReadonlySet<string> }>(() => ({ ids: new Set() }));
let writesUnderWay = 0;

function settle(): void {
  const isSettled = writesUnderWay === 0 && useAnalysis.getState().isCurrent;
  if (isSettled && useAccepted.getState().ids.size > 0) useAccepted.setState({ ids: new Set() });
}
useAnalysis.subscribe(settle);

export function useSuggestions(): { open: Suggestion[]; dismissed: Suggestion[] } {
  const projectId = useBench(({ session }) => session.projectId);
  const ids = useDismissals(({ byProject }) => byProject[projectId]);
  const suggestions = useAnalysis((analysis) => analysis.suggestions);
  const accepted = useAccepted((state) => state.ids);
  return useMemo(() => {
    const hidden = new Set(ids);
    return {
      open: suggestions.filter(({ id }) => !hidden.has(id) && !accepted.has(id)),
      dismissed: suggestions.filter(({ id }) => hidden.has(id)),
    };
  }, [ids, accepted, suggestions]);
}

export function setDismissed(suggestions: readonly Suggestion[], isDismissed: boolean): void {
  const { projectId } = currentBench().session;
  useDismissals.setState(({ byProject }) => {
    const ids = new Set(byProject[projectId]);
    for (const { id } of suggestions) ids[isDismissed ? "add" : "delete"](id);
    return { byProject: { ...byProject, [projectId]: [...ids] } };
  });
}

export const describeLink = ({ kind, from, to }: SkillLink): string =>
  `${from} ${kind === "before" ? "before" : "related to"} ${to}`;

async function writeLinks(links: readonly SkillLink[]): Promise<void> {
  const { edits, refusals } = linkSkills(currentBench().project, links);
  const [only] = links.length === 1 ? links : [];
  if (refusals[0]) notify("warning", `${plural(refusals.length, "link")} left out: ${refusals[0]}.`);
  if (edits.length > 0) await edit(only ? `link ${describeLink(only)}` : `add ${plural(edits.length, "link")}`, edits);
}

const enqueue = oneAtATime();

/** One undo step, without any link that would keep a skill from running. Quick clicks are judged one after another. */
export function accept(links: readonly Suggestion[]): Promise<void> {
  writesUnderWay++;
  useAccepted.setState(({ ids }) => ({ ids: new Set([...ids, ...links.map(({ id }) => id)]) }));
  return enqueue(() =>
    writeLinks(links).finally(() => {
      writesUnderWay--;
      settle();
    }),
  );
}
