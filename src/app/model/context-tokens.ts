import { proxy, transfer } from "comlink";
import { useEffect, useState } from "react";
import type { TokenUse } from "../../analysis";
import { currentBench, useBench, useProject } from "../session/workbench";
import { describeError } from "../shell/notices";
import { useApp } from "../use-app";

interface TokenMeasuring {
  /** The last result, which stays on show while the log is measured again. */
  use: TokenUse | undefined;
  /** Undefined when nothing is being measured. */
  fraction: number | undefined;
  /** Why measuring ended with no result. */
  stopped: string | undefined;
  cancel(): void;
  retry(): void;
}

/** Measures the open session, and again once it has grown. A caller that outlives the session must be remounted. */
export function useTokenUse(agent: string | undefined): TokenMeasuring {
  const app = useApp();
  const project = useProject();
  const length = useBench(({ session }) => session.length);
  const [use, setUse] = useState<TokenUse>();
  const [fraction, setFraction] = useState<number | undefined>(0);
  const [stopped, setStopped] = useState<string>();
  const [wantedLength, setWantedLength] = useState(length);
  // A log that keeps growing would never be charted if each event began the work again.
  if (fraction === undefined && wantedLength !== length) setWantedLength(length);
  useEffect(() => {
    if (stopped !== undefined) return setFraction(undefined);
    let isCurrent = true;
    const onProgress = proxy((done: number) => {
      if (!isCurrent) throw new Error("Measuring was given up.");
      setFraction(done);
    });
    setFraction(0);
    const { session } = currentBench(app);
    const measure = (port: MessagePort): Promise<TokenUse> =>
      app.workers.askContext(project, ({ context }) =>
        context.tokenUse(transfer(port, [port]), session, agent, onProgress),
      );
    app.workers
      .sessionPort()
      .then(measure)
      .then(
        (result) => {
          if (!isCurrent) return;
          setUse(result);
          setFraction(undefined);
        },
        (error: unknown) => isCurrent && setStopped(describeError(error)),
      );
    return () => {
      isCurrent = false;
    };
  }, [project, agent, wantedLength, stopped]);
  return {
    use,
    fraction,
    stopped,
    cancel: () => setStopped("Measuring was cancelled."),
    retry: () => setStopped(undefined),
  };
}
