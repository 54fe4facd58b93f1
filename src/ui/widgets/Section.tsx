import type { ReactNode } from "react";
import { Label } from "./Tip";

export function Section({
  title,
  aside,
  children,
}: {
  title: ReactNode;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="section">
      <div className="row">
        <h3 className="eyebrow grow">
          <Label>{title}</Label>
        </h3>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** Rows whose value is undefined are left out. */
export function Properties({ rows }: { rows: Record<string, ReactNode> }): ReactNode {
  const shown = Object.entries(rows).filter(([, value]) => value !== undefined);
  return (
    <dl className="properties">
      {shown.flatMap(([name, value]) => [
        <dt key={name}>
          <Label>{name}</Label>
        </dt>,
        <dd key={`${name} value`}>{value}</dd>,
      ])}
    </dl>
  );
}

/** What a panel shows when it has nothing: it says what to do. */
export function Empty({ children, action }: { children: ReactNode; action?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <p>{children}</p>
      {action}
    </div>
  );
}
