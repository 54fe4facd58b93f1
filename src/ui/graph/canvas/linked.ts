import { useReviewed } from "../editing/popups";
import { useArrangement } from "../layout/arrangement";
import { usePicked } from "../navigation/selection";

/**
 * In a compact graph, whether a node belongs to the suggestion under review, or else is the one selected node or
 * linked to it. Undefined while there is neither.
 */
export function useLinkedToFocus(id: string): boolean | undefined {
  const edges = useArrangement(({ board }) => (board?.diagram.isCompact ? board.edgesAt.get(id) : undefined));
  const isReviewed = useReviewed((reviewed) =>
    reviewed.id === undefined ? undefined : edges?.some(({ suggestions }) => suggestions?.includes(reviewed.id ?? "")),
  );
  const isNear = usePicked(({ ids }) =>
    edges && ids.size === 1
      ? ids.has(id) || edges.some(({ source, target }) => ids.has(source) || ids.has(target))
      : undefined,
  );
  return isReviewed ?? isNear;
}
