import type { ReactNode, Ref } from "react";
import { Group, Panel, type PanelImperativeHandle, Separator, useDefaultLayout } from "react-resizable-panels";
import { useIsInLesson } from "../../app/lessons/lessons";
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

/** Resizable panels whose sizes are remembered. In a lesson they are not, and start afresh when the parts change. */
export function Split({
  id,
  orientation,
  parts: given,
}: {
  id: string;
  orientation: "horizontal" | "vertical";
  parts: (Part | false | undefined)[];
}): ReactNode {
  const isRemembered = !useIsInLesson();
  const shown = given.flatMap((part) => part || []);
  const isFilled = shown.some(({ size }) => size === undefined);
  const parts = shown.map((part, index) =>
    isFilled || index < shown.length - 1 ? part : { ...part, size: undefined },
  );
  const names = parts.map(({ name }) => name);
  const remembered = useDefaultLayout({
    id,
    panelIds: names,
    onlySaveAfterUserInteractions: true,
    storage: useApp().localStorage,
  });
  return (
    <Group
      key={isRemembered ? undefined : [orientation, ...names.filter((name) => name !== "file")].join()}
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
          groupResizeBehavior={typeof size === "number" ? "preserve-pixel-size" : undefined}
        >
          <Guard name={name}>{content}</Guard>
        </Panel>,
      ])}
    </Group>
  );
}
