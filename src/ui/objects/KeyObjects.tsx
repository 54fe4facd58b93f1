import type { ReactNode } from "react";
import { useProject } from "../../app/session/workbench";
import { escapeForKey, fillPattern, membershipOf, type Parameter } from "../../model";

interface KeyObjectsProps {
  factKey: string;
  /** Offered besides the objects. */
  parameters?: readonly Parameter[];
  onChange(key: string): void;
}

/** For a key that is about objects: a choice of each of them. Nothing for any other key. */
export function KeyObjects({ factKey, parameters = [], onChange }: KeyObjectsProps): ReactNode {
  const membership = membershipOf(useProject(), factKey);
  if (!membership) return null;
  const { family, parts } = membership;
  const choices = family.axes.map(({ kinds, objects }, index) => {
    const fitting = parameters.filter(({ values }) => values.some((value) => objects.includes(value)));
    const options = new Map([
      ...fitting.map(({ name }): [string, string] => [`{${name}}`, `{${name}}`]),
      ...objects.map((object): [string, string] => [escapeForKey(String(object)), String(object)]),
    ]);
    const part = parts[index] as string;
    const label = `${kinds.join(" or ") || "object"}${parts.length > 1 ? ` ${index + 1}` : ""}`;
    return { index, label, part, options: options.has(part) ? options : options.set(part, part) };
  });
  return (
    <div className="row wrap">
      {choices.map(({ index, label, part, options }) => (
        <label key={label} className="field grow">
          <span>Which {label}</span>
          <select
            className="input"
            value={part}
            onChange={({ target }) => onChange(fillPattern(family.pattern, parts.with(index, target.value)))}
          >
            {[...options].map(([value, text]) => (
              <option key={value} value={value}>
                {text}
              </option>
            ))}
          </select>
        </label>
      ))}
    </div>
  );
}
