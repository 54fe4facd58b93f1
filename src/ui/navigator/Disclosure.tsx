import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { appStore } from "../../app/app-store";
import { useApp } from "../../app/use-app";
import { termOf } from "../widgets/terms";

/** Outside the component, so that a visit to the inspector closes nothing. */
const useOpened = appStore<Record<string, boolean>>(() => ({}));

/** Its children are mounted only while it is open, so they cost nothing until then. */
export function Disclosure({
  title,
  aside,
  startsOpen = false,
  children,
}: {
  title: string;
  aside?: ReactNode;
  startsOpen?: boolean;
  children: ReactNode;
}): ReactNode {
  const app = useApp();
  const isOpen = useOpened((opened) => opened[title] ?? startsOpen);
  return (
    <section className="disclosure" aria-label={title}>
      <h3>
        <button
          type="button"
          className="list-row"
          aria-expanded={isOpen}
          onClick={() => useOpened.of(app).setState({ [title]: !isOpen })}
        >
          <ChevronRight />
          <span data-term={termOf(title)}>{title}</span>
          <span className="grow truncate muted small">{aside}</span>
        </button>
      </h3>
      {isOpen && <div className="stack disclosed">{children}</div>}
    </section>
  );
}
