/** One thing to do on the way to a refused action. */
export interface Step {
  skill: string;
  /** As far as they are known. */
  args?: Record<string, string | number | boolean>;
  /** How long to wait before it. */
  wait_ms?: number;
  /** The step in words, with the tool that does it. */
  text: string;
}

export interface Verdict {
  allowed: boolean;
  /** What is missing, in sentences. Empty if it is allowed. */
  reasons: string[];
  /** The shortest way found to make it allowed, or what would find out. Empty if none is known. */
  steps: Step[];
}
