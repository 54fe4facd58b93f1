import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "./Button";

interface DialogProps {
  title: string;
  description?: ReactNode;
  isWide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is mounted. */
export function Dialog({ title, description, isWide, onClose, children }: DialogProps): ReactNode {
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="scrim" onClick={onClose} />
        <Radix.Content
          className={isWide ? "dialog wide" : "dialog"}
          // The scrim's click closes it instead, so that the double click which opened it does not.
          onPointerDownOutside={(event) => event.preventDefault()}
          // During composition, Escape belongs to the input method.
          onEscapeKeyDown={(event) => event.isComposing && event.preventDefault()}
          {...(description ? {} : { "aria-describedby": undefined })}
        >
          <Radix.Title style={{ paddingRight: 28 }}>{title}</Radix.Title>
          {description && <Radix.Description className="muted">{description}</Radix.Description>}
          {children}
          {/* Last, so that focus starts in the dialog's own fields. */}
          <Button icon={X} aria-label="Close" style={{ position: "absolute", top: 14, right: 12 }} onClick={onClose} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
