import type { ReactNode } from "react";
import type { SensorMapping } from "../../formats";

type Roles = Pick<SensorMapping, "timeColumns" | "nameColumns" | "valueColumn">;

interface ColumnProps {
  label: string;
  /** What it means to choose no column. Without it, one must be chosen. */
  none?: string;
  columns: readonly string[];
  chosen: readonly number[];
  onChange(chosen: number[]): void;
}

function ColumnField({ label, none, columns, chosen, onChange }: ColumnProps): ReactNode {
  const options = columns.map((name, column) => ({ name, value: String(column) }));
  if (chosen.length > 1) options.unshift({ name: chosen.map((at) => columns[at]).join(" and "), value: chosen.join() });
  if (none !== undefined) options.unshift({ name: none, value: "" });
  return (
    <label className="field">
      <span>{label}</span>
      <select
        className="input"
        value={chosen.join()}
        onChange={({ target }) => onChange(target.value === "" ? [] : target.value.split(",").map(Number))}
      >
        {options.map(({ name, value }) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

interface ColumnFieldsProps {
  columns: readonly string[];
  roles: Roles;
  onChange(roles: Roles): void;
}

export function ColumnFields({ columns, roles, onChange }: ColumnFieldsProps): ReactNode {
  const { timeColumns, nameColumns, valueColumn } = roles;
  const [date, clock] = [timeColumns.slice(0, 1), timeColumns.slice(1)];
  const change = (changed: Partial<Roles>): void => onChange({ timeColumns, nameColumns, valueColumn, ...changed });
  return (
    <>
      <ColumnField
        label="Time column"
        columns={columns}
        chosen={date}
        onChange={(chosen) => change({ timeColumns: [...new Set([...chosen, ...clock])] })}
      />
      <ColumnField
        label="Time of day"
        none="In the same column"
        columns={columns}
        chosen={clock}
        onChange={(chosen) => change({ timeColumns: [...new Set([...date, ...chosen])] })}
      />
      <ColumnField
        label="Sensor names"
        none="In the header"
        columns={columns}
        chosen={nameColumns}
        onChange={(chosen) => change({ nameColumns: chosen, valueColumn: chosen.length > 0 ? valueColumn : null })}
      />
      {nameColumns.length > 0 && (
        <ColumnField
          label="Values"
          none="In every other column"
          columns={columns}
          chosen={valueColumn === null ? [] : [valueColumn]}
          onChange={([chosen = null]) => change({ valueColumn: chosen })}
        />
      )}
    </>
  );
}
