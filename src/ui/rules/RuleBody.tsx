import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../widgets/Button";
import { emptyRule, type RuleDraft } from "./drafts";
import { ExpressionEditor } from "./ExpressionEditor";
import type { ExpressionContext } from "./expression-offers";

interface RuleBodyProps {
  draft: RuleDraft;
  context: ExpressionContext;
  /** Such as `2.1`, for a part of `any` or `that`. */
  number?: string;
  onChange(draft: RuleDraft): void;
}

const FORMS = { rule: "Expression", any: "Any of these", that: "All of these" };

/** What has been typed is kept: an expression becomes a group's first part, and comes back from it. */
function inForm(draft: RuleDraft, form: RuleDraft["form"]): RuleDraft {
  const { text, parts } = draft;
  if (form === "rule" || form === "line") return { ...draft, form, text: text || (parts[0]?.text ?? "") };
  const first = emptyRule(draft.form === "line" ? "line" : "rule");
  return { ...draft, form, parts: parts.length > 0 ? parts : [{ ...first, text }] };
}

function Parts({ draft, context, number, onChange }: RuleBodyProps): ReactNode {
  const { parts } = draft;
  const setParts = (next: RuleDraft[]): void => onChange({ ...draft, parts: next });
  const numbered = parts.map((part, index) => ({ part, index, own: `${number ? `${number}.` : ""}${index + 1}` }));
  return (
    <div className="rule-parts">
      {numbered.map(({ part, index, own }) => (
        <div key={own} className="rule-part">
          <RuleBody
            draft={part}
            context={context}
            number={own}
            onChange={(next) => setParts(parts.with(index, next))}
          />
          <Button
            icon={X}
            aria-label={`Remove part ${own}`}
            disabled={parts.length === 1}
            onClick={() => setParts(parts.toSpliced(index, 1))}
          />
        </div>
      ))}
      <div className="row">
        <Button icon={Plus} onClick={() => setParts([...parts, emptyRule()])}>
          Add a part
        </Button>
      </div>
    </div>
  );
}

/** What a rule tests: an expression, or parts of which any or all must hold. */
export function RuleBody(props: RuleBodyProps): ReactNode {
  const { draft, context, number, onChange } = props;
  const forms = number ? { line: "One fact", ...FORMS } : FORMS;
  const suffix = number ? ` ${number}` : "";
  return (
    <div className="rule-body">
      <select
        className="input"
        aria-label={number ? `Kind of part ${number}` : "Kind of rule"}
        value={draft.form}
        onChange={({ target }) => onChange(inForm(draft, target.value as RuleDraft["form"]))}
      >
        {Object.entries(forms).map(([form, label]) => (
          <option key={form} value={form}>
            {label}
          </option>
        ))}
      </select>
      {draft.form === "rule" && (
        <ExpressionEditor
          label={`Expression${suffix}`}
          hint={context.skill?.match ? "Type args. or press Ctrl+Space" : 'Type fact(" or press Ctrl+Space'}
          isFirst={number === undefined}
          source={draft.text}
          context={context}
          onChange={(text) => onChange({ ...draft, text })}
        />
      )}
      {draft.form === "line" && (
        <input
          className="input rule-code"
          aria-label={`Condition${suffix}`}
          placeholder="key, NOT key or key == value"
          spellCheck={false}
          value={draft.text}
          onChange={({ target }) => onChange({ ...draft, text: target.value })}
        />
      )}
      {(draft.form === "any" || draft.form === "that") && <Parts {...props} />}
    </div>
  );
}
