import { ToggleGroup } from "radix-ui";
import type { ReactNode } from "react";
import { termOf } from "./terms";

interface SegmentedProps<T extends string> {
  label: string;
  /** Undefined while none of the options holds. */
  value: T | undefined;
  /** Each value, with its label. */
  options: Record<T, string>;
  onChange(value: T): void;
}

export function Segmented<T extends string>({ label, value, options, onChange }: SegmentedProps<T>): ReactNode {
  return (
    <ToggleGroup.Root
      type="single"
      className="segmented"
      aria-label={label}
      value={value ?? ""}
      onValueChange={(next) => next && onChange(next as T)}
    >
      {Object.entries<string>(options).map(([option, text]) => (
        <ToggleGroup.Item key={option} value={option} data-term={termOf(text)}>
          {text}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
