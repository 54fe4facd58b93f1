import { type ReactNode, useState } from "react";
import { useOwnProject } from "../../app/session/workbench";
import { describeValues, familyOf, specOf } from "../../model";
import type { RecordedData } from "../../workers/recordings/rule-host";
import { type EffectDraft, effectDraftOf, effectTextOf, placeIn } from "./drafts";
import { ExpressionEditor } from "./ExpressionEditor";
import type { PickedField } from "./picked-field";
import { identifiersOf, proposeMemory } from "./remembering";
import { TargetDialog } from "./TargetDialog";
import { declarationOf, isDeclared, type Target } from "./target";

interface EffectDialogProps {
  target: Target;
  data: RecordedData | undefined;
  picked: PickedField | undefined;
}

const TYPES = { record: "A record", text: "Text", number: "A number", boolean: "True or false", "": "Not declared" };

/** Makes or changes an effect whose value is computed. */
export function EffectDialog({ target, data, picked }: EffectDialogProps): ReactNode {
  const project = useOwnProject();
  const { skill, field, item } = target;
  const [draft, setDraft] = useState(() => (picked ? proposeMemory(project, picked) : effectDraftOf(item)));
  const change = (next: Partial<EffectDraft>): void => setDraft((now) => ({ ...now, ...next }));
  const [key, each] = [draft.key.trim(), draft.each.trim()];
  const identifiers = picked ? identifiersOf(picked).all : [];
  return (
    <TargetDialog
      title={picked ? "Remember this" : item === undefined ? "Add a computed effect" : "Change the computed effect"}
      meaning={`Each ${field === "on_failure" ? "failed" : "successful"} call writes a fact, which rules can then read.`}
      noun="effect"
      target={target}
      text={effectTextOf(draft, skill, field)}
      alsoEdits={declarationOf(project, draft)}
    >
      <div className="rule-fields">
        {picked && identifiers.length > 0 && (
          <label className="field">
            <span>Keep one for each</span>
            <select
              className="input"
              value={identifiers.find((path) => key.includes(`{${path}}`)) ?? ""}
              onChange={({ target }) => change({ key: proposeMemory(project, picked, target.value).key })}
            >
              {identifiers.map((path) => (
                <option key={path}>{path}</option>
              ))}
              <option value="">session: keep the latest</option>
            </select>
          </label>
        )}
        <label className="field rule-wide">
          <span>Fact</span>
          <input
            className="input rule-code"
            placeholder="order:{order_id}"
            spellCheck={false}
            value={draft.key}
            onChange={({ target }) => change({ key: target.value })}
          />
        </label>
        {isDeclared(project, key) ? (
          <div className="field rule-picked">
            <span>Already declared</span>
            <p className="truncate">{describeValues(specOf(project, familyOf(key)))}</p>
          </div>
        ) : (
          <label className="field">
            <span>Declare it as</span>
            <select
              className="input"
              value={draft.type}
              onChange={({ target }) => change({ type: target.value as EffectDraft["type"] })}
            >
              {Object.entries(TYPES).map(([type, label]) => (
                <option key={type} value={type}>
                  {label}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      <div className="field">
        <span>Value</span>
        <ExpressionEditor
          label="Value"
          hint="Type output. or press Ctrl+Space"
          source={draft.to}
          context={{ ...placeIn(skill, field, each !== ""), project, data, each }}
          onChange={(to) => change({ to })}
        />
      </div>
      <div className="field">
        <span>For each item of a list (optional)</span>
        <ExpressionEditor
          label="For each"
          hint="Such as output.items. The fact and the value can then use item."
          source={draft.each}
          context={{ ...placeIn(skill, field), project, data }}
          onChange={(list) => change({ each: list })}
        />
      </div>
      <div className="field">
        <span>Only if (optional)</span>
        <ExpressionEditor
          label="Only if"
          hint="Such as output.paid > 0. If it is false, the fact stays as it is."
          source={draft.if}
          context={{ ...placeIn(skill, field), project, data }}
          onChange={(condition) => change({ if: condition })}
        />
      </div>
    </TargetDialog>
  );
}
