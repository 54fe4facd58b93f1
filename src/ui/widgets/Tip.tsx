import { Tooltip } from "radix-ui";
import type { ReactElement, ReactNode, Ref } from "react";
import { useExplainedTerm } from "./explained-term";
import { type TermId, termOf } from "./terms";

const IS_MAC = /Mac|iPhone|iPad/.test(globalThis.navigator?.userAgent ?? "");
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

/** Gives way to a term's card, which would cover it. */
function Bubble({ children, ref }: { children: ReactNode; ref?: Ref<HTMLDivElement> }): ReactNode {
  const isCovered = useExplainedTerm(({ shown }) => shown !== undefined);
  return (
    !isCovered && (
      <Tooltip.Content ref={ref} className="tip" sideOffset={6} collisionPadding={8}>
        {children}
      </Tooltip.Content>
    )
  );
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
        <Bubble>
          {text}
          {shortcut && <Shortcut keys={shortcut} />}
        </Bubble>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

/** A word of the trade, which `TermCard` explains. On, inside or beside a control, set `data-term` instead. */
export function Term({ of, children }: { of: TermId; children: ReactNode }): ReactNode {
  return (
    <button type="button" className="term" data-term={of}>
      {children}
    </button>
  );
}

/** One of the workbench's own labels: a `Term` if the glossary has it, else as it is. */
export function Label({ children }: { children: ReactNode }): ReactNode {
  const term = termOf(children);
  return term ? <Term of={term}>{children}</Term> : children;
}
