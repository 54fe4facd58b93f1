import { X } from "lucide-react";
import type { ReactNode } from "react";
import { dismissNotice, useNotices } from "../../app/shell/notices";
import { useProgress } from "../../app/shell/progress";
import { useApp } from "../../app/use-app";
import { Button } from "../widgets/Button";
import { SEVERITY_LOOKS } from "../widgets/severity-looks";

/** Tells the style sheet how much room to leave for the notices, so that they cover nothing. */
function reserveRoom(list: HTMLDivElement): () => void {
  const observer = new ResizeObserver(() =>
    document.documentElement.style.setProperty("--notices-height", `${list.offsetHeight}px`),
  );
  observer.observe(list);
  return () => observer.disconnect();
}

export function Notices(): ReactNode {
  const app = useApp();
  const { notices } = useNotices();
  const { bars } = useProgress();
  return (
    <div className="notices" aria-live="polite">
      <div className="slow-work-list">
        {bars.map(({ id, label, fraction, isCancelled, cancel }) => (
          <div key={id} className="notice slow-work">
            <span className="truncate">{label}</span>
            <progress className="grow" aria-label={label} value={fraction} />
            <Button disabled={isCancelled} onClick={cancel}>
              {isCancelled ? "Cancelling…" : "Cancel"}
            </Button>
          </div>
        ))}
      </div>
      <div ref={reserveRoom} className="notice-list">
        {notices.map(({ id, tone, text, action }) => {
          const { icon: Icon, tone: colour } = SEVERITY_LOOKS[tone];
          return (
            <div key={id} className="notice" role={tone === "error" ? "alert" : "status"} data-tone={colour}>
              <Icon className="toned" />
              <p className="grow">{text}</p>
              {action && (
                <Button
                  onClick={() => {
                    dismissNotice(app, id);
                    action.run();
                  }}
                >
                  {action.label}
                </Button>
              )}
              <Button icon={X} aria-label="Dismiss" onClick={() => dismissNotice(app, id)} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
