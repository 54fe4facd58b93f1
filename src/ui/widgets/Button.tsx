import type { LucideIcon } from "lucide-react";
import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { Tip } from "./Tip";

interface ButtonProps extends Omit<ComponentProps<"button">, "onClick"> {
  look?: "primary" | "danger" | "quiet";
  icon?: LucideIcon;
  /** Shown on hover and focus. It names a button that has only an icon. */
  tip?: string;
  shortcut?: string;
  /** A double click presses it twice. By default only those with a shortcut do, as a key repeats too. */
  repeats?: boolean;
  /** If it returns a promise that fails, the failure is shown. */
  onClick?(event: MouseEvent<HTMLButtonElement>): unknown;
}

export function Button({
  look,
  icon: Icon,
  tip,
  shortcut,
  repeats = shortcut !== undefined,
  onClick,
  children,
  className,
  ...rest
}: ButtonProps): ReactNode {
  const app = useApp();
  const isIconOnly = children === undefined;
  const button = (
    <button
      type="button"
      className={["button", look ?? (isIconOnly && "quiet"), isIconOnly && "icon-only", className]
        .filter(Boolean)
        .join(" ")}
      aria-label={isIconOnly ? tip : undefined}
      data-repeats={repeats || undefined}
      onClick={(event) => reportFailure(app, Promise.resolve(onClick?.(event)))}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
  return tip === undefined ? (
    button
  ) : (
    <Tip text={tip} shortcut={shortcut}>
      {button}
    </Tip>
  );
}
