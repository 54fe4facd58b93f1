import { type ReactNode, useEffect, useRef, useState } from "react";
import type { RegisterMachine } from "../../app/model/context";
import { figure, plural, type RegisterName } from "../../model";
import { CopyButton } from "../widgets/CopyButton";
import { Link } from "../widgets/links";
import { Segmented } from "../widgets/Segmented";

const HEADING = /^(?=\[R_\w+\]$)/m;
const GAP = /^\(\d+ \w+ left out to fit the budget\)$/;

function Lines({ text, changed }: { text: string; changed: ReadonlySet<string> }): ReactNode {
  return text.split(/(?<=\n)/).map((line, index) => {
    const kind =
      index === 0 ? "heading" : changed.has(line.trimEnd()) ? "changed" : GAP.test(line.trimEnd()) ? "gap" : undefined;
    const Line = kind === "changed" ? "mark" : "span";
    return (
      <Line key={index} data-line={kind}>
        {line}
      </Line>
    );
  });
}

function Exchange({ machine: { answer, cycle } }: { machine: RegisterMachine }): ReactNode {
  if (!answer && cycle.refusals.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section className="context-exchange small" aria-label="The model's answer" tabIndex={0}>
      {[...new Set(cycle.refusals)].map((text) => (
        <p key={text} className="toned" data-tone="bad">
          <strong>Refused:</strong> {text}
        </p>
      ))}
      {answer && (
        <p>
          <Link kind="event" id={String(answer.seq)}>
            Answer{answer.source && ` (${answer.source})`}:
          </Link>{" "}
          <code>{answer.text.trim().slice(0, 2000) || "(nothing)"}</code>
        </p>
      )}
    </section>
  );
}

export function PromptPane({
  machine,
  chosen,
}: {
  machine: RegisterMachine;
  chosen: RegisterName | undefined;
}): ReactNode {
  const [wanted, setWanted] = useState<"now" | "sent">("now");
  const sent = wanted === "sent" ? machine.sent : undefined;
  const { text, tokens } = sent ?? machine.prompt;
  const changed = new Set(sent ? [] : machine.changed);
  const box = useRef<HTMLPreElement>(null);
  const marks = [...changed].map((line) => line.split(" ", 1)).join();
  useEffect(() => {
    const pane = box.current as HTMLPreElement;
    const part = pane.querySelector<HTMLElement>("[data-chosen=true]");
    if (!part) return;
    const point = [...part.querySelectorAll<HTMLElement>("mark, [data-line=gap]")].at(-1);
    const isBelow = point && point.offsetTop + point.offsetHeight > part.offsetTop + pane.clientHeight;
    pane.scrollTop = isBelow ? point.offsetTop - pane.clientHeight / 2 : part.offsetTop;
  }, [chosen, marks, sent?.seq, machine.cycle.outputSeq]);
  return (
    <div className="pane">
      <div className="row context-prompt-head">
        {machine.sent ? (
          <Segmented<typeof wanted>
            label="Which prompt"
            value={wanted}
            options={{ now: "Now", sent: "Last sent" }}
            onChange={setWanted}
          />
        ) : (
          <strong>Prompt</strong>
        )}
        <span className="muted small grow truncate">
          {sent ? `As logged in event ${figure(sent.seq)}` : "What would be sent now"}: {plural(tokens, "token")}
        </span>
        <CopyButton what="the prompt" text={text} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <pre ref={box} role="document" className="scroll plain-text context-prompt" aria-label="Prompt" tabIndex={0}>
        {text.split(HEADING).map((part, index) => (
          <span key={index} data-chosen={part.startsWith(`[${chosen}]`)}>
            <Lines text={part} changed={changed} />
          </span>
        ))}
      </pre>
      <Exchange machine={machine} />
    </div>
  );
}
