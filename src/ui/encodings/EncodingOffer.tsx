import { FileWarning } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { chooseEncoding, undecodedPaths, useEncodingQuestions } from "../../app/import/encodings";
import { useBench } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { plural } from "../../model";
import { Button } from "../widgets/Button";
import { onDemand } from "../widgets/on-demand";

export const EncodingDialog = onDemand(async () => (await import("./EncodingDialog")).EncodingDialog);

/** Shows the question that is waiting, if one is. */
export function EncodingOffer(): ReactNode {
  const asked = useEncodingQuestions(({ questions }) => questions[0]);
  return asked && <EncodingDialog key={asked.path} question={asked} onAnswer={asked.settle} />;
}

/** Stays for as long as the project leaves a file out for its encoding. */
export function EncodingBanner(): ReactNode {
  const app = useApp();
  const [path, ...others] = useBench(useShallow((given) => undecodedPaths(app, given)));
  const isAsRecorded = useBench(({ recordedUnder }) => recordedUnder === "shown");
  if (path === undefined || isAsRecorded) return null;
  return (
    <div className="banner" data-tone="warn">
      <FileWarning />
      <p className="grow plain-text">
        <code>{path}</code> {others.length > 0 ? `and ${plural(others.length, "more file")} are` : "is"} left out: not
        UTF-8.
      </p>
      <Button onClick={() => chooseEncoding(app, path)}>Choose the encoding…</Button>
    </div>
  );
}
