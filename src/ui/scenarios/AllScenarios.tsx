import type { ReactNode } from "react";
import { SheetFrame } from "../widgets/SheetFrame";
import { ScenarioList } from "./ScenarioList";

export default function AllScenarios(): ReactNode {
  return (
    <SheetFrame label="All scenarios" title="All scenarios">
      <ScenarioList />
    </SheetFrame>
  );
}
