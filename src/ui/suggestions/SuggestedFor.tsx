import { Link2 } from "lucide-react";
import type { ReactNode } from "react";
import { useApp } from "../../app/use-app";
import { plural, type Subject } from "../../model";
import { nodeId } from "../graph/diagram/diagram";
import { reviewSuggestions } from "../graph/editing/review-suggestions";
import { Button } from "../widgets/Button";
import { useSuggestions } from "./decisions";

/** In the form of a skill or a file: the way to the links that are suggested for it. */
export function SuggestedFor({ subject: { kind, name } }: { subject: Subject }): ReactNode {
  const app = useApp();
  const { length } = useSuggestions().open.filter(({ from, to, file }) =>
    kind === "skill" ? from === name || to === name : kind === "fact" && file?.key === name,
  );
  if (length === 0) return null;
  return (
    <div className="row">
      <Button icon={Link2} onClick={() => reviewSuggestions(app, nodeId(kind === "skill" ? kind : "fact", name))}>
        Review {plural(length, "suggested link")}
      </Button>
    </div>
  );
}
