import { type ReactNode, useMemo } from "react";
import { parseInjectLine } from "../../app/inject/line";
import { InjectPreview, useForecast } from "./InjectPreview";

export function LinePreview({ line }: { line: string }): ReactNode {
  const injection = useMemo(() => parseInjectLine(line), [line]);
  return <InjectPreview injection={injection} forecast={useForecast(injection)} />;
}
