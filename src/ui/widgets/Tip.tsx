import { Tooltip } from "radix-ui";
import type { ReactElement, ReactNode } from "react";

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.userAgent);
const KEY_NAMES: Record<string, string> = {
  Mod: IS_MAC ? "⌘" : "Ctrl",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

export function Shortcut({ keys }: { keys: string }): ReactNode {
  const names = keys.split(/\+(?=.)/).map((key) => KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key));
  return <kbd>{names.join(" ")}</kbd>;
}

/** Explains its child on hover and on focus. */
export function Tip({
  text,
  shortcut,
  children,
}: {
  text: string;
  shortcut?: string;
  children: ReactElement;
}): ReactNode {
  return (
    <Tooltip.Root disableHoverableContent>
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tip" sideOffset={6} collisionPadding={8}>
          {text}
          {shortcut && <Shortcut keys={shortcut} />}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

/** A word of the trade, with its meaning in one sentence. */
export function Term({ meaning, children }: { meaning: string; children: ReactNode }): ReactNode {
  return (
    <Tip text={meaning}>
      <button type="button" className="term">
        {children}
      </button>
    </Tip>
  );
}
