import "@fontsource-variable/inter/wght.css";
import "./styles/tokens.css";
import "./styles/base.css";
import "./widgets/widgets.css";
import "./shell/shell.css";
import { createRoot } from "react-dom/client";
import { useLiveAdvice } from "../app/advice/live-advice";
import { startApp } from "../app/start";
import { browserDependencies } from "./browser";
import { Page } from "./Page";
import { followTheme } from "./shell/theme";
import { startPanels } from "./start-panels";
import { prepareForOffline } from "./storage/offline";
import { showBidiControlsAsMarks } from "./widgets/bidi";

const { app } = startApp(browserDependencies());
startPanels(app);
followTheme(app);
showBidiControlsAsMarks();
createRoot(document.getElementById("root") as HTMLElement).render(<Page app={app} />);
// The first advice is the last thing that the first screen waits for.
const stopWaiting = useLiveAdvice.of(app).subscribe(({ advice, failure }) => {
  if (!advice && !failure) return;
  stopWaiting();
  void prepareForOffline(app);
});
