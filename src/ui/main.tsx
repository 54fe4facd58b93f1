import "@fontsource-variable/inter/wght.css";
import "./styles/tokens.css";
import "./styles/base.css";
import "./widgets/widgets.css";
import "./shell/shell.css";
import { createRoot } from "react-dom/client";
import { currentAnalysis } from "../app/project/analysis";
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
// The first analysis is the last thing that the first screen waits for.
void currentAnalysis(app).then(prepareForOffline);
