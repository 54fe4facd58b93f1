import { type ComponentType, createElement } from "react";
import type { Sheet } from "../../app/shell/screen";
import type { PANEL_LABELS } from "../../app/shell/workspaces";
import { shell } from "../../world";
import { FindingCount } from "../audit/FindingCount";
import { GraphPanel } from "../graph/GraphPanel";
import { Navigator } from "../navigator/Navigator";
import { Palette, ShortcutList } from "../shell/Palette";
import { onDemand } from "../widgets/on-demand";
import type { Tab } from "../widgets/TabbedPanel";
import { WorldPanel } from "../world/WorldPanel";

/** Every panel that can be a tab, by id. `app/shell/workspaces.ts` says which workspaces have it. */
export const PANELS = {
  navigator: { Panel: Navigator },
  inspector: {
    // It says which skills a call stands for.
    Panel: onDemand(async () => (await Promise.all([import("../inspector/Inspector"), shell.load()]))[0].Inspector),
  },
  context: { Panel: onDemand(async () => (await import("../context/ContextPanel")).default) },
  world: { Panel: WorldPanel },
  graph: { Panel: () => createElement(GraphPanel, null, null) },
  timeline: { Panel: onDemand(async () => (await import("../timeline/Timeline")).default) },
  events: { Panel: onDemand(async () => (await import("../events/EventList")).EventList) },
  findings: {
    Badge: FindingCount,
    Panel: onDemand(async () => (await import("../audit/Findings")).Findings),
  },
  triggers: { Panel: onDemand(async () => (await import("../world/TriggersPanel")).TriggersPanel) },
  machines: { Panel: onDemand(async () => (await import("../world/MachinesPanel")).MachinesPanel) },
  search: { Panel: onDemand(async () => (await import("../navigator/SearchPanel")).SearchPanel) },
  problems: {
    Badge: onDemand(async () => (await import("../files/ProblemCount")).ProblemCount),
    Panel: onDemand(async () => (await import("../files/Problems")).Problems),
  },
  suggestions: {
    Badge: onDemand(async () => (await import("../suggestions/SuggestionCount")).SuggestionCount),
    Panel: onDemand(async () => (await import("../suggestions/Suggestions")).Suggestions),
  },
} satisfies Record<keyof typeof PANEL_LABELS, Omit<Tab, "id" | "label">>;

export const DIALOGS: Record<string, ComponentType> = {
  changes: onDemand(async () => (await import("../changes/ChangesDialog")).ChangesDialog),
  compare: onDemand(async () => (await import("../compare/CompareDialog")).CompareDialog),
  "what-if": onDemand(async () => (await import("../compare/WhatIfDialog")).WhatIfDialog),
  inject: onDemand(async () => (await import("../world/InjectDialog")).InjectDialog),
  "keep-test": onDemand(async () => (await import("../overview/KeepTestDialog")).KeepTestDialog),
  "masked-export": onDemand(async () => (await import("../share/MaskedExportDialog")).MaskedExportDialog),
  palette: Palette,
  recording: onDemand(async () => (await import("../import/RecordingDialog")).RecordingDialog),
  "rule-preview": onDemand(async () => (await import("../guard/PreviewDialog")).PreviewDialog),
  share: onDemand(async () => (await import("../share/ShareDialog")).default),
  shortcuts: ShortcutList,
  storage: onDemand(async () => (await import("../storage/StorageDialog")).StorageDialog),
};

export const SHEETS: Record<Sheet["kind"], ComponentType<{ id?: string }>> = {
  scenario: onDemand(async () => (await import("../scenarios/ScenarioSheet")).default),
  scenarios: onDemand(async () => (await import("../scenarios/AllScenarios")).default),
  context: onDemand(async () => (await import("../context/ContextSheet")).default),
  "learned-rules": onDemand(async () => (await import("../learned-rules/LearnedRules")).LearnedRules),
  overview: onDemand(async () => (await import("../overview/Overview")).Overview),
  objects: onDemand(async () => (await import("../objects/ObjectSheet")).ObjectSheet),
};
