import { X } from "lucide-react";
import type { ReactNode } from "react";
import { dismissNotice, useNotices } from "../../app/notices";
import { Button } from "../widgets/Button";
import { SEVERITY_LOOKS } from "../widgets/severity-looks";

export function Notices(): ReactNode {
  const { notices, progress } = useNotices();
  return (
    <div className="notices" aria-live="polite">
      {progress && (
        <div className="notice slow-work">
          <span className="truncate">{progress.label}</span>
          <progress className="grow" aria-label={progress.label} value={progress.fraction} />
          {progress.cancel && <Button onClick={progress.cancel}>Cancel</Button>}
        </div>
      )}
      {notices.map(({ id, tone, text, action }) => {
        const { icon: Icon, tone: colour } = SEVERITY_LOOKS[tone];
        return (
          <div key={id} className="notice" role={tone === "error" ? "alert" : "status"} data-tone={colour}>
            <Icon className="toned" />
            <p className="grow">{text}</p>
            {action && (
              <Button
                onClick={() => {
                  dismissNotice(id);
                  action.run();
                }}
              >
                {action.label}
              </Button>
            )}
            <Button icon={X} aria-label="Dismiss" onClick={() => dismissNotice(id)} />
          </div>
        );
      })}
    </div>
  );
}
