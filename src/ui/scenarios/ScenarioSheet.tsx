import { FileText } from "lucide-react";
import type { ReactNode } from "react";
import { showFile } from "../../app/screen";
import { Button } from "../widgets/Button";
import { SheetFrame } from "../widgets/SheetFrame";
import { ScenarioForm } from "./form/ScenarioForm";

export default function ScenarioSheet({ id = "" }: { id?: string }): ReactNode {
  const asText = (
    <Button icon={FileText} onClick={() => showFile({ file: id, line: 1 })}>
      Edit as text
    </Button>
  );
  return (
    <SheetFrame label="Scenario" title={id} actions={asText}>
      <ScenarioForm file={id} />
    </SheetFrame>
  );
}
