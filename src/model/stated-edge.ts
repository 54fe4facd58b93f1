/** An edge that a CtxFST file states, as opposed to one that contracts imply. */
export interface StatedEdge {
  source: string;
  target: string;
  relation: string;
  score?: number;
  properties?: Record<string, unknown>;
}
