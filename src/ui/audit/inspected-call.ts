import type { SkillWorking } from "../../analysis";
import { appStore } from "../../app/app-store";

interface InspectedCall {
  /** The positions of the call and of its result. */
  positions: readonly number[];
  judged: readonly SkillWorking[];
}

/** How the call or message in the inspector was judged, so that the graph can mark the same verdicts. */
export const useInspectedCall = appStore<{ call?: InspectedCall }>(() => ({}));
