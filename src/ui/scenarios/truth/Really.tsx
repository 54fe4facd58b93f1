import { Check, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useBench, useProject } from "../../../app/session/workbench";
import { summarizeValue } from "../../../model";
import type { Belief } from "../../../world";
import { Term } from "../../widgets/Tip";
import { type Reality, realityOf } from "./reality";
import "./truth.css";

export function useReality(key: string, belief: Belief): Reality | undefined {
  const truth = useBench(({ run }) => run?.truth);
  return realityOf(useProject(), truth, key, belief);
}

/** The truth, to stand beside a belief. A belief that is right gets only a tick. */
export function Really({ standing, really }: Reality): ReactNode {
  const words = `really ${really}`;
  return (
    <span className="really" data-standing={standing} data-term="hidden-world" title={words}>
      {standing === "right" && <Check />}
      {standing === "wrong" && <TriangleAlert role="img" aria-label="wrong:" aria-hidden={false} />}
      <span className={standing === "right" ? "unseen" : "truncate"}>{words}</span>
    </span>
  );
}

/** The same in a sentence. */
export function RealityNote({ factKey, belief }: { factKey: string; belief: Belief }): ReactNode {
  const reality = useReality(factKey, belief);
  if (!reality) return null;
  const { standing, really } = reality;
  const isWrong = standing === "wrong";
  const remark = {
    right: "as the agent believes",
    apart: belief.status === "known" ? "and no condition tells the two apart" : "and the agent is not sure of it",
    wrong: `but the agent believes ${summarizeValue(belief.value ?? "")}, and would act on that`,
  }[standing];
  return (
    <p className="reality-note" data-tone={isWrong ? "bad" : "neutral"}>
      {isWrong && <TriangleAlert />}
      <span>
        <strong>
          <Term of="hidden-world">Really</Term> {really}
        </strong>
        , {remark}.
      </span>
    </p>
  );
}
