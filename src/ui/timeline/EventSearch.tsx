import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { goToHit, setQuery, useTimeline } from "../../app/session/timeline";
import { useBench } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { figure, plural } from "../../model";
import { Button } from "../widgets/Button";
import { useSearchWanted } from "./commands";

/** The one search of a session. It sits above the conversation, or else above the timeline. */
export function EventSearch(): ReactNode {
  const app = useApp();
  const query = useTimeline((state) => state.query);
  const search = useTimeline((state) => state.search);
  const hit = useTimeline((state) => state.hit);
  const isAtHit = useBench(({ world }) => world.position === hit?.seq);
  const isWanted = useSearchWanted();
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!isWanted) return;
    input.current?.select();
    input.current?.focus();
    useSearchWanted.of(app).setState(false, true);
  }, [isWanted]);
  const count = search?.count ?? 0;
  const found = isAtHit ? `${figure(hit?.number ?? 0)} of ${figure(count)}` : plural(count, "event");
  return (
    <>
      <input
        ref={input}
        type="search"
        className="input"
        style={{ flex: "0 1 220px" }}
        aria-label="Search events"
        placeholder="Search events"
        value={query}
        onChange={(event) => setQuery(app, event.target.value)}
        onKeyDown={({ key, shiftKey, nativeEvent }) => {
          if (key === "Enter" && query !== "" && !nativeEvent.isComposing)
            reportFailure(app, goToHit(app, shiftKey ? -1 : 1));
        }}
      />
      {query !== "" && (
        <>
          <Button
            icon={ChevronUp}
            tip="Previous match"
            shortcut="Shift+Enter"
            disabled={count === 0}
            onClick={() => goToHit(app, -1)}
          />
          <Button
            icon={ChevronDown}
            tip="Next match"
            shortcut="Enter"
            disabled={count === 0}
            onClick={() => goToHit(app, 1)}
          />
          <output className="muted small truncate figures" aria-label="Matches">
            {search?.isDone ? found : `${found} so far…`}
          </output>
        </>
      )}
    </>
  );
}
