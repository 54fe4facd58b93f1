import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { useApp } from "../../app/use-app";
import { isRule, labelOf, parseCondition, spellOut } from "../../model";
import { pairOf } from "../inspector/form-values";
import { Badge } from "../widgets/Badge";
import { effectDraftOf } from "./drafts";
import { type ListPlace, startRuleTask } from "./rule-work";
import "./rules.css";

export type ItemKind = "rule" | "effect" | "let";

/** What a form shows of an item that is edited in a dialog. */
interface ItemSummary {
  title: string;
  name?: string | undefined;
  code: string;
  /** Of `any` or `that`, each on its own line under `code`. */
  parts?: string[];
  say?: string | undefined;
  isWarning?: boolean;
}

/** Undefined for an item that is one line, and is edited in place. */
export function summaryOf(kind: ItemKind, item: string): ItemSummary | undefined {
  if (kind === "let") {
    const [name = "", code = ""] = pairOf(item);
    return { title: name, name, code };
  }
  if (kind === "effect") {
    const { key, to, each, if: condition } = effectDraftOf(item);
    const say = [condition && `If ${condition}`, each && `For each item of ${each}`].filter(Boolean).join(". ");
    return to === "" ? undefined : { title: key, name: key, code: to, say };
  }
  const result = parseCondition(item, { placeholders: true, stale: true });
  if (!result.ok || !isRule(result.value)) return undefined;
  const { name, say, level } = result.value;
  const about = { title: labelOf(result.value), name, say, isWarning: level === "warning" };
  if (result.value.op === "rule" || result.value.conditions.length === 1)
    return { ...about, code: spellOut(result.value) };
  const parts = result.value.conditions.map((part) => spellOut(part));
  return { ...about, code: result.value.op === "any" ? "any of" : "all of", parts: [...new Set(parts)] };
}

interface ItemCardProps {
  kind: ItemKind;
  /** Without it, the item is only shown. */
  place: ListPlace | undefined;
  summary: ItemSummary;
}

export function ItemCard({ kind, place, summary }: ItemCardProps): ReactNode {
  const app = useApp();
  const { title, name, code, parts, say, isWarning } = summary;
  const content = (
    <>
      {(name || isWarning) && (
        <span className="row">
          <strong className="grow">{name}</strong>
          {isWarning && <Badge tone="warn">warning</Badge>}
        </span>
      )}
      <code>{kind === "rule" ? code : `= ${code}`}</code>
      {parts?.map((part) => (
        <code key={part} className="rule-card-part">
          {part}
        </code>
      ))}
      {say && <span className="muted small">{say}</span>}
    </>
  );
  if (!place) return <div className="rule-card">{content}</div>;
  return (
    <button
      type="button"
      className="rule-card"
      aria-label={`Change ${title}`}
      onClick={() => startRuleTask(app, { kind, ...place })}
    >
      {content}
      <Pencil aria-hidden />
    </button>
  );
}
