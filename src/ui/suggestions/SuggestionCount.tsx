import type { ReactNode } from "react";
import { Badge } from "../widgets/Badge";
import { useSuggestions } from "./decisions";

export function SuggestionCount(): ReactNode {
  const { open } = useSuggestions();
  return open.length > 0 && <Badge tone="accent">{open.length}</Badge>;
}
