import type { ReactNode, Ref } from "react";
import { Group, Panel, type PanelImperativeHandle, Separator, useDefaultLayout } from "react-resizable-panels";
import { useApp } from "../../app/use-app";
import { Guard } from "../widgets/Guard";

export interface Part {
  name: string;
  /** Pixels as a number, or a share such as `40%`. The part without one takes the rest. */
  size?: number | string;
  least: number;
  content: ReactNode;
  handle?: Ref<PanelImperativeHandle | null>;
}

/** Resizable panels whose sizes are remembered. */
export function Split({
  id,
  orientation,
  parts,
  isRemembered = true,
}: {
  id: string;
  orientation: "horizontal" | "vertical";
  parts: Part[];
  isRemembered?: boolean;
}): ReactNode {
  const remembered = useDefaultLayout({
    id,
    panelIds: parts.map(({ name }) => name),
    onlySaveAfterUserInteractions: true,
    storage: useApp().localStorage,
  });
  return (
    <Group
      id={id}
      orientation={orientation}
      {...(isRemembered && { defaultLayout: remembered.defaultLayout, onLayoutChanged: remembered.onLayoutChanged })}
    >
      {parts.flatMap(({ name, size, least, content, handle }, index) => [
        index > 0 && <Separator key={`before ${name}`} className="divider" aria-label={`Resize the ${name} panel`} />,
        <Panel
          key={name}
          id={name}
          className="split-part"
          panelRef={handle}
          defaultSize={size}
          minSize={least}
          style={{ overflow: "hidden" }}
        >
          <Guard name={name}>{content}</Guard>
        </Panel>,
      ])}
    </Group>
  );
}
