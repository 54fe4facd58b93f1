import { useWorkbench } from "../session/workbench";
import { useScreen } from "../shell/screen";
import { useGuidance } from "./guidance";
import { askForAdvice, keepAdviceCurrent, useLiveAdvice } from "./live-advice";
import { stopLoopOnScrub } from "./loop";
import { keepMapCurrent, useMapAdvice } from "./map-advice";
import { useNavigatorSettings } from "./navigator-settings";

function guide(): void {
  const isMap = useScreen.getState().mode === "map";
  const decision = useLiveAdvice.getState().advice?.decision;
  const plan = isMap ? useMapAdvice.getState().answer?.plan : decision?.plan;
  const route = plan?.steps.map(({ skill }) => skill) ?? [];
  const next = isMap ? route[0] : decision?.skill;
  const shown = useGuidance.getState();
  const isSameRoute = shown.route.length === route.length && shown.route.every((name, index) => name === route[index]);
  if (shown.next !== next || !isSameRoute) useGuidance.setState({ next, route });
}

function follow(): void {
  if (!useWorkbench.getState().bench) return;
  keepAdviceCurrent();
  keepMapCurrent();
}

let isStarted = false;

/** Keeps the advice in step with the playhead, the mode and the settings from now on. */
export function startAdvice(): void {
  if (isStarted) return;
  isStarted = true;
  stopLoopOnScrub();
  useLiveAdvice.subscribe(guide);
  useMapAdvice.subscribe(guide);
  useScreen.subscribe(({ mode }, before) => mode !== before.mode && guide());
  useWorkbench.subscribe(({ bench }, before) => bench !== before.bench && follow());
  useNavigatorSettings.subscribe(({ policy, budgetMs }, before) => {
    if (policy === before.policy && budgetMs === before.budgetMs) return;
    askForAdvice();
    keepMapCurrent();
  });
  follow();
}
