import { type ReactNode, useId } from "react";
import { formatFieldPath } from "../../model";
import type { PickedField } from "./picked-field";
import { constantFor, type Operand, type Requirement, type Test, testsFor } from "./requirement";

interface RequirementFieldsProps {
  picked: PickedField;
  operands: readonly Operand[];
  requirement: Requirement;
  onChange(requirement: Requirement): void;
}

const QUANTIFIERS = { all: "every item", exists: "some item", one: "this item only" };

/** The choices that write an expression for someone who does not know its syntax. */
export function RequirementFields({ picked, operands, requirement, onChange }: RequirementFieldsProps): ReactNode {
  const valueId = useId();
  const tests = testsFor(picked.value);
  const testOf = (label: string): Test => tests.find((each) => each.label === label) as Test;
  const test = testOf(requirement.test);
  const fitting = operands.filter(({ type }) => test.takes.includes(type));
  const set = (change: Partial<Requirement>): void => onChange({ ...requirement, ...change });
  function choose(next: Test): void {
    const keepsOther = next.takes[0] === test.takes[0];
    set({ test: next.label, ...(!keepsOther && { operand: "", constant: constantFor(next, picked.value) }) });
  }
  const isInList = picked.path.some((step) => typeof step === "number");
  const name = formatFieldPath(picked.path, picked.root);
  return (
    <div className="rule-fields">
      {isInList && (
        <label className="field">
          <span>For</span>
          <select
            className="input"
            value={requirement.quantifier}
            onChange={({ target }) => set({ quantifier: target.value as Requirement["quantifier"] })}
          >
            {Object.entries(QUANTIFIERS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </label>
      )}
      <div className="field rule-picked">
        <span>Field</span>
        <code className="truncate" title={name}>
          {requirement.quantifier === "one" ? name : name.replace(/\[\d+\]/g, "[…]")}
        </code>
      </div>
      <label className="field">
        <span>Comparison</span>
        <select className="input" value={test.label} onChange={({ target }) => choose(testOf(target.value))}>
          {tests.map(({ label }) => (
            <option key={label}>{label}</option>
          ))}
        </select>
      </label>
      <label className="field rule-wide">
        <span>Compared with</span>
        <select className="input" value={requirement.operand} onChange={({ target }) => set({ operand: target.value })}>
          <option value="">A fixed value</option>
          {[...new Set(fitting.map(({ group }) => group))].map((group) => (
            <optgroup key={group} label={group}>
              {fitting
                .filter((operand) => operand.group === group)
                .map(({ expression, label }) => (
                  <option key={expression} value={expression}>
                    {label}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
      </label>
      {requirement.operand === "" && (
        <label className="field rule-wide" htmlFor={valueId}>
          <span>Value</span>
          {test.takes[0] === "boolean" ? (
            <select
              id={valueId}
              className="input"
              value={requirement.constant}
              onChange={({ target }) => set({ constant: target.value })}
            >
              <option>true</option>
              <option>false</option>
            </select>
          ) : (
            <input
              id={valueId}
              className="input rule-code"
              spellCheck={false}
              value={requirement.constant}
              onChange={({ target }) => set({ constant: target.value })}
            />
          )}
        </label>
      )}
    </div>
  );
}
