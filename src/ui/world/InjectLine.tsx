import { ChevronRight } from "lucide-react";
import { Popover } from "radix-ui";
import { type KeyboardEvent, memo, type ReactNode, useId, useMemo, useState } from "react";
import { completeInjectLine } from "../../app/inject/completion";
import { inject } from "../../app/inject/inject";
import { injectedEvent } from "../../app/inject/injection";
import { parseInjectLine } from "../../app/inject/line";
import { currentBench, useBench, useProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { showDialog } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { formatLiteral, type Project, specOf, usageOf } from "../../model";
import { Button } from "../widgets/Button";
import { onDemand } from "../widgets/on-demand";
import { Shortcut } from "../widgets/Tip";

const NOTHING_CHOSEN = -1;
const LinePreview = onDemand(async () => (await import("./LinePreview")).LinePreview);

/** A line that would work in this project. */
function sampleLine(project: Project): string {
  const open = [...project.facts.values()].find(({ values, owners }) => values && !owners);
  if (open) return `e.g. ${open.key} = ${formatLiteral(open.values?.[0] ?? true)} 0.9`;
  const [flag] = [...usageOf(project).keys()].filter((key) => specOf(project, key).type === "any");
  if (flag === undefined) return "fact = value from source";
  return `e.g. ${flag} = true`;
}

export const InjectLine = memo(function InjectLine(): ReactNode {
  const app = useApp();
  const project = useProject();
  const facts = useBench(({ world }) => world.facts);
  const listId = useId();
  const [line, setLine] = useState("");
  const [isOpen, setOpen] = useState(false);
  const [chosen, setChosen] = useState(NOTHING_CHOSEN);
  const [wasTried, setTried] = useState(false);
  const placeholder = useMemo(() => sampleLine(project), [project]);
  const offers = useMemo(
    () => (isOpen ? completeInjectLine(project, facts, line) : []),
    [isOpen, project, facts, line],
  );
  // Half a line is not a mistake yet: while there is something to offer, the offer is the help.
  const isUnfinished = offers.length > 0 && (/\S$/.test(line) || !parseInjectLine(line).ok);
  const showsPreview =
    line.trim() !== "" && (wasTried || !isUnfinished || offers.some((offer) => offer.line === `${line} = `));

  function edit(text: string): void {
    setLine(text);
    setChosen(NOTHING_CHOSEN);
    setTried(false);
    setOpen(true);
  }

  function send(): void {
    const injection = parseInjectLine(line);
    // Nothing is sent unseen: after half a word, the first Enter only brings up the preview.
    const isEvent =
      showsPreview && injection.ok && injectedEvent(project, injection.value, currentBench(app).world.clock).ok;
    setTried(!isEvent);
    setOpen(!isEvent);
    if (!isEvent) return;
    setLine("");
    reportFailure(app, inject(app, injection.value));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    const { key } = event;
    const completes = key === "Tab" && !event.shiftKey && line !== "";
    const taken = completes ? offers[Math.max(0, chosen)] : key === "Enter" ? offers[chosen] : undefined;
    if (taken) edit(taken.line);
    else if (key === "Enter") send();
    else if (key === "ArrowDown" || key === "ArrowUp") {
      setOpen(true);
      setChosen(Math.max(NOTHING_CHOSEN, Math.min(offers.length - 1, chosen + (key === "ArrowDown" ? 1 : -1))));
    } else return;
    event.preventDefault();
  }

  return (
    <Popover.Root open={isOpen && (offers.length > 0 || showsPreview)}>
      <Popover.Anchor className="bar inject-line">
        <ChevronRight className="muted" />
        <input
          className="grow"
          role="combobox"
          aria-label="Inject an event"
          aria-autocomplete="list"
          aria-expanded={offers.length > 0}
          aria-controls={offers.length > 0 ? listId : undefined}
          aria-activedescendant={offers[chosen] && `${listId}-${chosen}`}
          autoComplete="off"
          spellCheck={false}
          placeholder={placeholder}
          value={line}
          onChange={(event) => edit(event.target.value)}
          onClick={() => setOpen(true)}
          onBlur={() => setOpen(false)}
          onKeyDown={onKeyDown}
        />
        <Button data-term="inject" onClick={() => showDialog(app, "inject")}>
          Inject…
        </Button>
      </Popover.Anchor>
      <Popover.Portal>
        <Popover.Content
          className="popup inject-popup"
          role="region"
          aria-label="Completions and preview"
          sideOffset={4}
          collisionPadding={6}
          onOpenAutoFocus={(event) => event.preventDefault()}
          onCloseAutoFocus={(event) => event.preventDefault()}
          onEscapeKeyDown={() => setOpen(false)}
          onMouseDown={(event) => event.preventDefault()}
        >
          {showsPreview && <LinePreview line={line} />}
          {offers.length > 0 && (
            <div id={listId} role="listbox" aria-label="Completions">
              {offers.map((offer, index) => (
                <div
                  key={offer.word}
                  id={`${listId}-${index}`}
                  className="popup-item"
                  role="option"
                  tabIndex={-1}
                  aria-selected={index === chosen}
                  onMouseDown={() => edit(offer.line)}
                >
                  <code className="truncate">{offer.word}</code>
                  <span className="muted small grow truncate">{offer.hint}</span>
                </div>
              ))}
            </div>
          )}
          <p className="inject-keys row muted small">
            <Shortcut keys="Tab" /> completes <Shortcut keys="Enter" /> sends
          </p>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
});
