import type { ReactNode } from "react";
import { showSheet } from "../../app/screen";
import { SheetFrame } from "../widgets/SheetFrame";
import { type Tab, TabbedPanel } from "../widgets/TabbedPanel";
import { RegistersTab } from "./RegistersTab";
import { TokensTab } from "./TokensTab";
import { ViewsTab } from "./ViewsTab";

const TABS: Tab[] = [
  { id: "registers", label: "Registers", Panel: RegistersTab },
  { id: "views", label: "Views", Panel: ViewsTab },
  { id: "tokens", label: "Tokens", Panel: TokensTab },
];

export default function ContextSheet({ id = "registers" }: { id?: string }): ReactNode {
  return (
    <SheetFrame label="Context" title="What the model sees">
      <TabbedPanel
        label="Context views"
        tabs={TABS}
        active={id}
        onChange={(tab) => showSheet({ kind: "context", id: tab })}
      />
    </SheetFrame>
  );
}
