import { type ReactNode, useCallback, useEffect } from "react";
import type { SkillWorking } from "../../analysis";
import { useFindings } from "../../app/session/findings";
import { useProject } from "../../app/session/workbench";
import { useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { ruleNameOf } from "../../model";
import { useFetched } from "../events/use-fetched";
import { Link } from "../widgets/links";
import { Section } from "../widgets/Section";
import { useInspectedCall } from "./inspected-call";
import { Working } from "./Working";

const LISTS = {
  preconditions: { verb: "needs", kind: "precondition" },
  ensures: { verb: "ensures", kind: "postcondition" },
};

/** Every condition that a call or a message was judged by. `resultSeq` arrives later in a session that is followed. */
export function CallWorking({ seq, resultSeq }: { seq: number; resultSeq: number | undefined }): ReactNode {
  const app = useApp();
  const project = useProject();
  const { findings, chosen } = useFindings();
  const selection = useScreen((screen) => screen.selection);
  const ask = (): Promise<SkillWorking[]> => app.workers.audit.working(seq);
  const judged = useFetched(useCallback(ask, [seq, resultSeq, project]))?.value;
  useEffect(() => {
    const store = useInspectedCall.of(app);
    store.setState({ call: judged && { positions: [seq, resultSeq ?? seq], judged } });
    return () => store.setState({ call: undefined });
  }, [judged, seq, resultSeq]);
  if (!judged?.length) return null;
  const own = findings.filter((finding) => finding.seq === seq);
  return (
    <Section title="Working">
      {judged.map(({ skill, list, conditions }) => {
        const found = conditions.map(({ condition, truth }) => {
          const [code, rule] = [`${LISTS[list].kind}-${truth}`, ruleNameOf(condition)];
          return own.find((finding) => finding.skill === skill && finding.code === code && finding.rule === rule);
        });
        const revealed = chosen ? found.indexOf(chosen) : -1;
        return (
          <div key={`${list} ${skill}`}>
            <p className="muted">
              <Link kind="skill" id={skill} /> {LISTS[list].verb}
            </p>
            {conditions.map((working, index) => (
              <Working
                key={index}
                working={working}
                nearMiss={found[index]?.nearMiss}
                revealedBy={index === revealed ? selection : undefined}
              />
            ))}
          </div>
        );
      })}
    </Section>
  );
}
