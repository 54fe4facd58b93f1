import { ChevronDown, ChevronRight, Plus, TriangleAlert, X } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { useProject } from "../../../app/session/workbench";
import { useApp } from "../../../app/use-app";
import type { ScenarioSource } from "../../../formats";
import type { Diagnostic, FieldValue } from "../../../model";
import { type Part, type PartName, SCENARIO_PARTS } from "../../../model";
import { EntryBox } from "../../inspector/EntryBox";
import { FormField } from "../../inspector/FormFields";
import { Badge } from "../../widgets/Badge";
import { Button } from "../../widgets/Button";
import { Menu, MenuItem } from "../../widgets/Menu";
import { termOf } from "../../widgets/terms";
import { listItems, namedItem, namesFor } from "./additions";
import { boxesOf, type ItemPath, isWritten, valueIn } from "./boxes";
import { changeScenario } from "./change-scenario";
import { type Box, editFor } from "./entries";

const MOST_ROWS = 100;
const NOUNS: Record<PartName, string> = {
  truth: "a fact",
  changes: "a change",
  sensors: "a sensor for a fact",
  skills: "a skill",
  lifetimes: "a fact's lifetime",
  events: "an event",
  expect: "an expectation",
};

interface Opened {
  file: string;
  source: ScenarioSource;
}

export function Boxes({ file, source, boxes }: Opened & { boxes: readonly Box[] }): ReactNode {
  const app = useApp();
  const project = useProject();
  return boxes.map((box) => (
    <FormField
      key={box.field.label}
      field={box.field}
      place={{ id: `${file} ${box.path} ${box.field.label}`, owner: file }}
      value={valueIn(source, box)}
      onEnter={async (text, item) =>
        changeScenario(app, file, `changing ${box.field.label.toLowerCase()}`, editFor(project, box, text, item))
      }
    />
  ));
}

interface ItemProps extends Opened {
  path: ItemPath;
  diagnostics: readonly Diagnostic[];
  isOpen: boolean;
  /** With the item to open next, if any. */
  onOpen(item: string | number | undefined): void;
}

function Item({ file, source, path, diagnostics, isOpen, onOpen }: ItemProps): ReactNode {
  const app = useApp();
  const [part, item] = path;
  const boxes = boxesOf(useProject(), source, path);
  const [first, last] = source.lines(path);
  const faults = diagnostics.filter(({ line }) => line >= first && line <= last);
  const name = typeof item === "string" ? item : `${SCENARIO_PARTS[part].title} ${item + 1}`;
  const said = boxes.filter((box) => isWritten(source, box) && valueIn(source, box) !== undefined);
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  async function remove(): Promise<void> {
    await changeScenario(app, file, `removing ${name}`, { op: "remove", path });
    onOpen(undefined);
  }
  async function rename(to: string): Promise<void> {
    await changeScenario(app, file, `renaming ${name}`, { op: "rename", path, to });
    onOpen(to);
  }
  return (
    <li className="scenario-item" aria-label={name}>
      <div className="row">
        <button
          type="button"
          className="scenario-item-line"
          aria-expanded={isOpen}
          onClick={() => onOpen(isOpen ? undefined : item)}
        >
          <Chevron />
          {typeof item === "string" && <strong className="truncate">{item}</strong>}
          <span className="truncate grow">
            {said.map((box) => (
              <span key={box.field.label}>
                <span className="muted">{box.field.label.toLowerCase()}</span>{" "}
                {[valueIn(source, box)].flat().join(", ")}{" "}
              </span>
            ))}
          </span>
          {faults[0] && (
            <Badge tone={faults.some(({ severity }) => severity === "error") ? "bad" : "warn"} icon={TriangleAlert}>
              problem
            </Badge>
          )}
        </button>
        <Button icon={X} aria-label={`Remove ${name}`} onClick={remove} />
      </div>
      {isOpen && (
        <div className="scenario-boxes">
          {part === "sensors" && (
            <FormField
              field={{ label: "Name", meaning: "What it is called." }}
              place={{ id: `${file} ${path}`, owner: file }}
              value={name}
              onEnter={rename}
            />
          )}
          <Boxes file={file} source={source} boxes={boxes} />
        </div>
      )}
    </li>
  );
}

export function ScenarioItems({
  file,
  source,
  part,
  diagnostics,
}: Opened & { part: PartName; diagnostics: readonly Diagnostic[] }): ReactNode {
  const app = useApp();
  const [project, id] = [useProject(), useId()];
  const [open, setOpen] = useState<string | number>();
  const [rows, setRows] = useState(MOST_ROWS);
  const { title, meaning, names }: Part = SCENARIO_PARTS[part];
  const items = source.children([part]);
  const label = `Add ${NOUNS[part]}`;
  async function add(item: { name?: string; value: FieldValue }): Promise<void> {
    await changeScenario(app, file, `adding ${NOUNS[part]}`, { op: "add", path: [part], ...item });
    setOpen(item.name ?? items.length);
  }
  return (
    <section className="section" aria-label={title}>
      <p>
        <strong className="eyebrow" data-term={termOf(title)}>
          {title}
        </strong>{" "}
        <span id={id} className="muted small">
          {meaning}
        </span>
      </p>
      <ul>
        {items
          .filter((item, index) => index < rows || item === open)
          .map((item) => (
            <Item
              key={item}
              {...{ file, source, diagnostics }}
              path={[part, item]}
              isOpen={item === open}
              onOpen={setOpen}
            />
          ))}
      </ul>
      <div className="scenario-add">
        {names ? (
          <EntryBox
            label={label}
            place={{ id: `${file} ${part}`, owner: file }}
            describedBy={id}
            placeholder={`${label}…`}
            value={undefined}
            vocabulary={namesFor(project, part).filter((name) => part === "sensors" || !items.includes(name))}
            onEnter={(name) => add(namedItem(project, part, name.normalize("NFC"), items))}
          />
        ) : (
          <Menu trigger={<Button icon={Plus}>{label}</Button>}>
            {Object.entries(listItems(project, part)).map(([words, value]) => (
              <MenuItem key={words} onSelect={() => add({ value })}>
                {words}
              </MenuItem>
            ))}
          </Menu>
        )}
        {items.length > rows && (
          <Button onClick={() => setRows(rows + MOST_ROWS)}>Show more of the {items.length}</Button>
        )}
      </div>
    </section>
  );
}
