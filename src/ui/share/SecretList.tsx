import type { ReactNode } from "react";
import { figure, plural, toggled } from "../../model";
import type { Secret } from "../../world/redaction/secrets";
import "./share.css";

const MOST_LISTED = 200;

/** Enough to recognise it by, and no use to someone who sees the screen. */
const startOf = ({ lead, text }: Secret): string => `${lead}${text.slice(0, Math.min(10, text.length / 3))}…`;

function placeOf({ place }: Secret): string {
  if (place.kind === "event") return `event ${figure(place.seq)}`;
  return place.kind === "file" ? `${place.path}, line ${place.line}` : place.name;
}

interface SecretListProps {
  secrets: readonly Secret[];
  /** The texts of those that are left as they are. */
  unmasked: readonly string[];
  onChange(unmasked: readonly string[]): void;
}

/** The likely secrets of an export. Each is masked until its box is cleared. */
export function SecretList({ secrets, unmasked, onChange }: SecretListProps): ReactNode {
  const maskedCount = secrets.filter(({ text }) => !unmasked.includes(text)).length;
  const found = plural(secrets.length, "likely secret");
  return (
    <fieldset className="secret-list">
      <legend>
        {maskedCount === secrets.length ? found : `${figure(maskedCount)} of ${found}`} masked.{" "}
        <span className="muted small">Clear a box to leave one in.</span>
      </legend>
      <div className="small">
        {secrets.slice(0, MOST_LISTED).map((secret) => (
          <label key={secret.mask}>
            <input
              type="checkbox"
              checked={!unmasked.includes(secret.text)}
              onChange={() => onChange(toggled(unmasked, secret.text))}
            />
            <span>{secret.kind}</span>
            <code className="truncate">{startOf(secret)}</code>
            <span className="muted truncate" title={placeOf(secret)}>
              {placeOf(secret)}
            </span>
          </label>
        ))}
        {secrets.length > MOST_LISTED && <p className="muted">and {figure(secrets.length - MOST_LISTED)} more</p>}
      </div>
    </fieldset>
  );
}
