import type { App } from "../../../app/app";
import { appStore } from "../../../app/app-store";
import { describeError, notify } from "../../../app/shell/notices";
import type { Diagram } from "../diagram/diagram";
import { type Layout, layOutDiagram, layOutQuickly } from "./layout";

interface LayoutJob {
  nodeCount: number;
  /** Whether the user asked for it. If not, cancelling falls back on the quick layout. */
  isRequested: boolean;
  cancel(): void;
}

export const useLayoutJob = appStore<{ job?: LayoutJob }>(() => ({}));

/** Nodes and edges together, past which ELK is not worth waiting for unless it was asked for. */
const MOST_FOR_ELK = 6000;
const PATIENCE_MS = 12_000;

export function dropLayoutJob(app: App): void {
  const { job } = useLayoutJob.of(app).getState();
  useLayoutJob.of(app).setState({ job: undefined });
  job?.cancel();
}

/** Lays a diagram out in place of any layout under way. Gives undefined if it is given up or replaced in turn. */
export async function runLayout(app: App, diagram: Diagram, isRequested: boolean): Promise<Layout | undefined> {
  dropLayoutJob(app);
  if (!isRequested && diagram.nodes.size + diagram.edges.length > MOST_FOR_ELK) return layOutQuickly(diagram);
  const controller = new AbortController();
  const job = { nodeCount: diagram.nodes.size, isRequested, cancel: (): void => controller.abort() };
  useLayoutJob.of(app).setState({ job });
  const timer = isRequested ? undefined : setTimeout(job.cancel, PATIENCE_MS);
  const layout = await layOutDiagram(app, diagram, controller.signal).catch((error: unknown) => {
    if (controller.signal.aborted) return isRequested ? undefined : layOutQuickly(diagram);
    notify(app, "info", `The full layout failed (${describeError(error)}), so a quick one is shown.`);
    return layOutQuickly(diagram);
  });
  clearTimeout(timer);
  if (useLayoutJob.of(app).getState().job !== job) return undefined;
  useLayoutJob.of(app).setState({ job: undefined });
  return layout;
}
