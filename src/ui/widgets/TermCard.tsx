import { type ReactNode, useEffect } from "react";
import { useApp } from "../../app/use-app";
import { useExplainedTerm, watchTerms } from "./explained-term";
import { onDemand } from "./on-demand";

const Card = onDemand(async () => (await import("./Meanings")).MeaningsCard);

/** Explains whichever terms are under the pointer or have the focus. The page has one. */
export function TermCard(): ReactNode {
  const app = useApp();
  const shown = useExplainedTerm((state) => state.shown);
  useEffect(() => watchTerms(app), []);
  return shown && <Card {...shown} />;
}
