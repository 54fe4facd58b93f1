import { Bookmark, Ellipsis, ShieldCheck } from "lucide-react";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import { storedEvent } from "../../app/session/actions";
import { useBench } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { type FieldPath, formatFieldPath, type ToolCallEvent, type ToolResultEvent } from "../../model";
import { outputOf } from "../../world";
import { useFetched } from "../events/use-fetched";
import { Button } from "../widgets/Button";
import { Menu, MenuItem } from "../widgets/Menu";
import { RecordTree } from "../widgets/RecordTree";
import { Section } from "../widgets/Section";
import { Segmented } from "../widgets/Segmented";
import type { PickedField } from "./picked-field";
import { startRuleTask } from "./rule-work";
import "./rules.css";

interface CallFieldsProps {
  event: ToolCallEvent | ToolResultEvent;
  /** Of the call's result, or of the result's call. */
  partnerSeq: number | undefined;
  isSearched: boolean;
  /** The same event as plain text. */
  children: ReactNode;
}

function FieldMenu({ picked }: { picked: PickedField }): ReactNode {
  const app = useApp();
  const name = formatFieldPath(picked.path, picked.root);
  const trigger =
    picked.path.length === 0 ? (
      <Button>Use the whole output</Button>
    ) : (
      <Button icon={Ellipsis} aria-label={`Use ${name}`} />
    );
  return (
    <Menu trigger={trigger}>
      <MenuItem icon={Bookmark} onSelect={() => startRuleTask(app, { kind: "remember", picked })}>
        Remember this
      </MenuItem>
      <MenuItem icon={ShieldCheck} onSelect={() => startRuleTask(app, { kind: "require", picked })}>
        Require that…
      </MenuItem>
    </Menu>
  );
}

/** Scripts, file contents and printed lines read better as text. */
function isProse(event: CallFieldsProps["event"]): boolean {
  if (event.type === "tool_result") return typeof outputOf(event.output) === "string";
  return "command" in event.args || Object.values(event.args).some((value) => String(value).includes("\n"));
}

/** A call's arguments and output as trees, from whose fields facts and rules are made. */
export function CallFields({ event, partnerSeq, isSearched, children }: CallFieldsProps): ReactNode {
  const app = useApp();
  const canEdit = useBench(({ recordedUnder }) => recordedUnder !== "shown");
  const [chosen, setChosen] = useState<"fields" | "text">();
  const fetched = useFetched(
    useCallback(async () => (partnerSeq === undefined ? undefined : storedEvent(app, partnerSeq)), [partnerSeq]),
  );
  const call = [event, fetched?.value].find((each) => each?.type === "tool_call");
  const result = [event, fetched?.value].find((each) => each?.type === "tool_result");
  const output = useMemo(() => result && outputOf(result.output), [result]);
  const usual = useMemo(() => (isSearched || isProse(event) ? "text" : "fields"), [isSearched, event]);
  if (!fetched) return null;
  if (!call || call.call_digest?.textless) return children;
  const shownAs = chosen ?? usual;
  const menuFor =
    (root: PickedField["root"]) =>
    (path: FieldPath, value: unknown): ReactNode =>
      canEdit && <FieldMenu picked={{ call, output, root, path, value }} />;
  // Neither effects nor `ensures` of a success would ever see a failed call's output.
  const outputMenu = result?.outcome === "failed" ? undefined : menuFor("output");
  const hasFields = typeof output === "object" && output !== null && Object.keys(output).length > 0;
  return (
    <>
      <div className="section">
        <div className="row">
          <Segmented<"fields" | "text">
            label="Show the call as"
            value={shownAs}
            options={{ fields: "Fields", text: "Text" }}
            onChange={setChosen}
          />
          {canEdit && <span className="muted small">A field's menu remembers it or makes a rule.</span>}
        </div>
      </div>
      {shownAs === "text" && children}
      {shownAs === "fields" && Object.keys(call.args).length > 0 && (
        <Section title="Arguments">
          <div className="call-fields">
            <RecordTree label="Arguments" data={call.args} actions={menuFor("args")} />
          </div>
        </Section>
      )}
      {shownAs === "fields" && result && (
        <Section title="Output" aside={outputMenu?.([], output)}>
          <div className="call-fields">
            <RecordTree label="Output" data={output} actions={hasFields ? outputMenu : undefined} />
          </div>
        </Section>
      )}
    </>
  );
}
