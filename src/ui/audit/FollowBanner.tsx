import { Radio, Unplug, X } from "lucide-react";
import type { ReactNode } from "react";
import { resumeFollowing, stopFollowing } from "../../app/import/follow";
import { ENDED_AFTER_MS, useFollowing } from "../../app/import/following";
import { seek } from "../../app/session/actions";
import { isInPast, useBench } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { Button } from "../widgets/Button";

/** Whether the open session still grows with its file, and if not, why. */
export function FollowBanner(): ReactNode {
  const app = useApp();
  const { following } = useFollowing();
  const openId = useBench(({ session }) => session.id);
  const isBehind = useBench(isInPast);
  const isSilent = useBench(({ end }) => app.clock.now() - end.time > ENDED_AFTER_MS);
  if (!following || (following.sessionId ?? openId) !== openId) return null;
  const { name, sessionId, log, ending } = following;
  const doing =
    log !== undefined && isSilent
      ? "Silent for over an hour, so its clock stands still."
      : "New events appear as they are written, and facts age by the clock.";
  if (ending) {
    return (
      <section className="banner" data-tone="warn" aria-label="Following">
        <Unplug />
        <p className="grow" role="alert">
          <strong>Not following.</strong> {ending.cause} {sessionId && "What was read is kept."}
        </p>
        <Button onClick={() => resumeFollowing(app, ending.isRewritten)}>
          {ending.isRewritten ? "Follow it as a new session" : "Try again"}
        </Button>
        <Button icon={X} tip="Dismiss" onClick={() => stopFollowing(app)} />
      </section>
    );
  }
  return (
    <section className="banner" data-tone="info" aria-label="Following">
      <Radio />
      <p className="grow truncate" role="status">
        <strong>Following {log === undefined ? name : "a guarded session"}.</strong>{" "}
        {sessionId ? doing : "Waiting for its first record."}
      </p>
      {sessionId && isBehind && <Button onClick={() => seek(app, {})}>Go to the latest</Button>}
    </section>
  );
}
