import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { Suggestion } from "../../analysis";
import { fitQuote } from "./fit-quote";

/** As much of a sentence as fits on one line, cut between words. */
export function Quote({ quote }: Pick<Suggestion, "quote">): ReactNode {
  const line = useRef<HTMLSpanElement>(null);
  const [shown, setShown] = useState(quote);
  useLayoutEffect(() => {
    const [element, ruler] = [line.current, document.createElement("canvas").getContext("2d")];
    if (!element || !ruler) return;
    const fit = (): void => {
      const { fontSize, fontFamily } = getComputedStyle(element);
      const widthOf = (text: string, weight: number): number => {
        ruler.font = `${weight} ${fontSize} ${fontFamily}`;
        return ruler.measureText(text).width;
      };
      const room = element.clientWidth - widthOf(`${quote.name} `, 600);
      setShown(fitQuote(quote, ({ before, after }) => widthOf(`“${before}${after}”`, 400) <= room));
    };
    const observer = new ResizeObserver(fit);
    observer.observe(element);
    fit();
    return () => observer.disconnect();
  }, [quote]);
  return (
    <span ref={line} className="suggestion-words">
      “{shown.before}
      <mark>{shown.name}</mark>
      {shown.after}”
    </span>
  );
}
