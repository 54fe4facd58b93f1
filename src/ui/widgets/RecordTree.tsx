import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { type FieldPath, figure, formatFieldPath, isContainer, sizeOfContainer } from "../../model";
import "./record-tree.css";

const FIELDS_PER_PAGE = 50;
const CHARACTERS_PER_PAGE = 200;

interface RecordTreeProps {
  label: string;
  /** Parsed JSON. */
  data: unknown;
  /** Controls for the end of a field's row. They show while the row is pointed at or has the focus. */
  actions?(path: FieldPath, value: unknown): ReactNode;
}

interface BranchProps extends Pick<RecordTreeProps, "data" | "actions"> {
  path: FieldPath;
}

/** A value with no fields to show. Long text comes a piece at a time. */
export function FieldValue({ data }: { data: unknown }): ReactNode {
  const [shown, setShown] = useState(CHARACTERS_PER_PAGE);
  if (isContainer(data)) return <span className="muted">{sizeOfContainer(data)}</span>;
  const text = data === "" ? '""' : String(data);
  return (
    <span className="record-value" data-type={data === null ? "null" : typeof data}>
      {text.slice(0, shown)}
      {text.length > shown && (
        <>
          …{" "}
          <button type="button" className="link" onClick={() => setShown(shown * 10)}>
            more
          </button>
        </>
      )}
    </span>
  );
}

function Field({ data, path, actions }: BranchProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const hasFields = useMemo(() => isContainer(data) && Object.keys(data).length > 0, [data]);
  const name = String(path.at(-1) ?? "").slice(0, CHARACTERS_PER_PAGE);
  const controls = actions?.(path, data);
  return (
    <li>
      <div className="record-row" data-path={formatFieldPath(path)}>
        {hasFields ? (
          <button type="button" className="record-name" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? <ChevronDown /> : <ChevronRight />}
            {name}
          </button>
        ) : (
          path.length > 0 && <span className="record-name">{name}</span>
        )}
        <FieldValue data={data} />
        {controls && <span className="record-actions">{controls}</span>}
      </div>
      {isOpen && hasFields && (
        <ul>
          <Fields data={data} path={path} actions={actions} />
        </ul>
      )}
    </li>
  );
}

function Fields({ data, path, actions }: BranchProps): ReactNode {
  const [shown, setShown] = useState(FIELDS_PER_PAGE);
  const steps = useMemo(() => (Array.isArray(data) ? [...data.keys()] : Object.keys(data as object)), [data]);
  const left = steps.length - shown;
  return (
    <>
      {steps.slice(0, shown).map((step) => (
        <Field key={step} data={(data as Record<string, unknown>)[step]} path={[...path, step]} actions={actions} />
      ))}
      {left > 0 && (
        <li className="record-row">
          <button type="button" className="link" onClick={() => setShown(shown + FIELDS_PER_PAGE)}>
            Show {Math.min(left, FIELDS_PER_PAGE)} more of {figure(left)}
          </button>
        </li>
      )}
    </>
  );
}

/** Any JSON as a tree that opens a level at a time. Only what is open is rendered, so its size does not matter. */
export function RecordTree({ label, data, actions }: RecordTreeProps): ReactNode {
  const Top = isContainer(data) && Object.keys(data).length > 0 ? Fields : Field;
  return (
    <ul className="record-tree" aria-label={label}>
      <Top data={data} path={[]} actions={actions} />
    </ul>
  );
}
