import { Tabs } from "radix-ui";
import type { ComponentType, ReactNode } from "react";
import { Guard } from "./Guard";
import { termOf } from "./terms";

export interface Tab {
  id: string;
  label: string;
  Badge?: ComponentType;
  Panel: ComponentType;
}

interface TabbedPanelProps {
  label: string;
  tabs: readonly Tab[];
  active: string;
  onChange(id: string): void;
  /** A tab was pressed, whether or not it was in front. */
  onPress?(): void;
  /** Sits at the end of the tab bar. */
  children?: ReactNode;
}

export function TabbedPanel({ label, tabs, active, onChange, onPress, children }: TabbedPanelProps): ReactNode {
  return (
    <Tabs.Root className="pane" value={active} onValueChange={onChange}>
      <div className="bar">
        <Tabs.List className="tabs" aria-label={label} onClick={onPress}>
          {tabs.map(({ id, label, Badge }) => (
            <Tabs.Trigger data-tab={id} key={id} value={id} data-term={termOf(label)}>
              {label}
              {Badge && <Badge />}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <span className="grow" />
        {children}
      </div>
      {tabs.map(({ id, label, Panel }) => (
        <Tabs.Content key={id} value={id} className="pane" tabIndex={-1} data-panel={id}>
          <Guard name={label}>
            <Panel />
          </Guard>
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
