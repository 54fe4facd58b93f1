import type { App } from "../app";
import { useWorkbench } from "../session/workbench";
import { useScreen } from "../shell/screen";
import { useGuidance } from "./guidance";
import { askForAdvice, keepAdviceCurrent, useLiveAdvice } from "./live-advice";
import { stopLoopOnScrub } from "./loop";
import { keepMapCurrent, useMapAdvice } from "./map-advice";
import { useNavigatorSettings } from "./navigator-settings";

function guide(app: App): void {
  const isMap = useScreen.of(app).getState().mode === "map";
  const decision = useLiveAdvice.of(app).getState().advice?.decision;
  const plan = isMap ? useMapAdvice.of(app).getState().answer?.plan : decision?.plan;
  const route = plan?.steps.map(({ skill }) => skill) ?? [];
  const next = isMap ? route[0] : decision?.skill;
  const shown = useGuidance.of(app).getState();
  const isSameRoute = shown.route.length === route.length && shown.route.every((name, index) => name === route[index]);
  if (shown.next !== next || !isSameRoute) useGuidance.of(app).setState({ next, route });
}

function follow(app: App): void {
  if (!useWorkbench.of(app).getState().bench) return;
  keepAdviceCurrent(app);
  keepMapCurrent(app);
}

/** Keeps the advice in step with the playhead, the mode and the settings from now on. */
export function startAdvice(app: App): void {
  stopLoopOnScrub(app);
  useLiveAdvice.of(app).subscribe(() => guide(app));
  useMapAdvice.of(app).subscribe(() => guide(app));
  useScreen.of(app).subscribe(({ mode }, before) => mode !== before.mode && guide(app));
  useWorkbench.of(app).subscribe(({ bench }, before) => bench !== before.bench && follow(app));
  useNavigatorSettings.of(app).subscribe(({ policy, budgetMs }, before) => {
    if (policy === before.policy && budgetMs === before.budgetMs) return;
    askForAdvice(app);
    keepMapCurrent(app);
  });
  follow(app);
}
