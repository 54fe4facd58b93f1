import type { LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";

export function Menu({ trigger, children }: { trigger: ReactElement; children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="popup" align="start" sideOffset={4} collisionPadding={8}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  hint?: ReactNode;
  onSelect(): unknown;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, hint, onSelect, children }: MenuItemProps): ReactNode {
  const app = useApp();
  return (
    <DropdownMenu.Item className="popup-item" onSelect={() => reportFailure(app, Promise.resolve(onSelect()))}>
      {Icon ? <Icon /> : <svg className="lucide" aria-hidden="true" />}
      <span className="grow truncate">{children}</span>
      {hint !== undefined && <span className="muted small">{hint}</span>}
    </DropdownMenu.Item>
  );
}

export const MenuLabel = ({ children }: { children: ReactNode }): ReactNode => (
  <DropdownMenu.Label className="popup-label">{children}</DropdownMenu.Label>
);

export const MenuRule = (): ReactNode => <DropdownMenu.Separator className="popup-rule" />;
