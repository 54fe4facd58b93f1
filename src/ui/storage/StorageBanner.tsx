import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { openAnyProject } from "../../app/project/library";
import { downloadProject } from "../../app/project/project-zip";
import { useWorkbench } from "../../app/session/workbench";
import { useStorage, whyStopped } from "../../app/storage/storage";
import { useApp } from "../../app/use-app";
import { Button } from "../widgets/Button";
import { backUp } from "./commands";

function Banner({ tone, text, children }: { tone: "warn" | "bad"; text: string; children: ReactNode }): ReactNode {
  return (
    <div className="banner" data-tone={tone} role="alert">
      {tone === "bad" ? <CircleAlert /> : <TriangleAlert />}
      <p className="grow">{text}</p>
      {children}
    </div>
  );
}

/** Stands for as long as work is not being kept. It is in the first load, because by then no more may load. */
export function StorageBanner(): ReactNode {
  const app = useApp();
  const storage = useStorage();
  // A delete in this tab counts as a write until another session is open.
  const isDeleted = useWorkbench(
    ({ bench, pendingWrites }) => pendingWrites === 0 && bench?.session.id === storage.deletedSessionId,
  );
  const stopped = whyStopped(storage);
  const rescue = <Button onClick={() => downloadProject(app)}>Download this project</Button>;
  if (stopped !== undefined) {
    return (
      <Banner tone="bad" text={stopped}>
        {rescue}
        <Button onClick={() => location.reload()}>Reload</Button>
      </Banner>
    );
  }
  if (isDeleted) {
    return (
      <Banner tone="bad" text="This session was deleted in another tab, so nothing can be added to it.">
        {rescue}
        <Button onClick={() => openAnyProject(app)}>Open another session</Button>
      </Banner>
    );
  }
  if (storage.state.kind !== "memory") return null;
  return (
    <Banner
      tone="warn"
      text="This browser does not let Worldbench store anything, so your work will be lost when this tab closes or reloads. Back it up, or allow site data for this page."
    >
      <Button onClick={() => backUp(app)}>Back up everything</Button>
    </Banner>
  );
}
