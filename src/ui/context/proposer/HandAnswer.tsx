import { ChevronDown } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useBench, useProject } from "../../../app/session/workbench";
import { actionKey } from "../../../model";
import { nearestAction, readinessOf } from "../../../planner";
import { isReadingOutput } from "../../../simulation";
import { Button } from "../../widgets/Button";
import { Menu, MenuItem } from "../../widgets/Menu";

const CALL = /<tool_call\b[^>]*>\n?/g;
const NOTE = '<state_update key="scratch.note" value=""/>';
const MOST_ACTIONS = 12;

/** Every skill is offered, so that a refusal can be tried too: by its ready actions, or else by its nearest. */
function Calls({ onPick }: { onPick(call: string): void }): ReactNode {
  const [project, world] = [useProject(), useBench((bench) => bench.world)];
  const names = [...project.skills.values()].flatMap((skill) => {
    if (skill.parameters.length === 0) return skill.name;
    const { ready } = readinessOf(project, world, skill);
    return (ready.length > 0 ? ready.slice(0, MOST_ACTIONS) : [nearestAction(project, world, skill)]).map(actionKey);
  });
  return names.map((name) => (
    <MenuItem key={name} onSelect={() => onPick(`<tool_call name="${name.replaceAll('"', "&quot;")}"/>`)}>
      {name}
    </MenuItem>
  ));
}

/** The user answers a prompt in a model's place. */
export function HandAnswer({ prompt, reply }: { prompt: string; reply(text: string): void }): ReactNode {
  const [text, setText] = useState("");
  const field = useRef<HTMLTextAreaElement>(null);
  const isReading = isReadingOutput(prompt);
  useEffect(() => field.current?.focus(), []);
  const addNote = (): void => {
    const element = field.current as HTMLTextAreaElement;
    element.value = `${text.trimEnd()}\n${NOTE}`.trimStart();
    const caret = element.value.length - '"/>'.length;
    element.focus();
    element.setSelectionRange(caret, caret);
    setText(element.value);
  };
  return (
    <div className="hand-answer">
      <textarea
        ref={field}
        className="input"
        aria-label="Your answer"
        rows={2}
        spellCheck={false}
        placeholder={
          isReading
            ? "The tool's output is about to be cleared. Keep what matters as a note."
            : "Answer the prompt with one call."
        }
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && reply(text)}
      />
      <div className="row wrap">
        {!isReading && (
          <Menu trigger={<Button icon={ChevronDown}>Insert a call</Button>}>
            <Calls onPick={(call) => setText(`${call}\n${text.replace(CALL, "")}`)} />
          </Menu>
        )}
        <Button onClick={addNote}>Insert a note</Button>
        <code className="grow muted">
          {!isReading && '<tool_call name="…"/> '}
          {'<state_update key="…" value="…"/>'}
        </code>
        <Button
          look="primary"
          tip="Send the answer"
          shortcut="Mod+Enter"
          disabled={!isReading && text.trim() === ""}
          onClick={() => reply(text)}
        >
          {isReading && text.trim() === "" ? "Keep nothing" : "Answer"}
        </Button>
      </div>
    </div>
  );
}
