import { ShieldAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useHasRuleEdits, usePreview } from "../../app/guard/preview";
import { useIsInLesson } from "../../app/lessons/lessons";
import { showDialog } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { useOpenProjectRow } from "../shell/use-library";
import { Button } from "../widgets/Button";
import { describeForce, describePreview } from "./wording";
import "./guard.css";

function Banner(): ReactNode {
  const app = useApp();
  const origin = useOpenProjectRow()?.origin;
  const preview = usePreview();
  const hasCalls = Boolean(preview.answer?.changed.length);
  return (
    <section className="banner rule-edits" data-tone="warn" aria-label="Edited rules" aria-busy={preview.isCatchingUp}>
      <ShieldAlert />
      <p className="grow plain-text">
        <strong>{describeForce(origin)}</strong> <span className="preview-summary">{describePreview(preview)}</span>
      </p>
      {(hasCalls || origin?.kind !== "folder") && (
        <Button onClick={() => showDialog(app, "rule-preview")}>{hasCalls ? "Show the calls" : "How to use it"}</Button>
      )}
    </section>
  );
}

/** Says that edits to the rules hold no agent yet, and what they would have changed. */
export function EditBanner(): ReactNode {
  const [hasEdits, isInLesson] = [useHasRuleEdits(), useIsInLesson()];
  return hasEdits && !isInLesson ? <Banner /> : null;
}
