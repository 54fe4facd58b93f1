import { type FormEvent, type ReactNode, useId, useState } from "react";
import type { EncodingAnswer, EncodingQuestion } from "../../app/import/encodings";
import { usePreferences } from "../../app/shell/preferences";
import { useApp } from "../../app/use-app";
import { decodeStrictly, describeUndecodable, encodingName, lenientDecoder } from "../../formats";
import { plural } from "../../model";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { sentence } from "../widgets/wording";
import "./encodings.css";

const USES: Record<string, string> = {
  big5: "Traditional Chinese",
  gbk: "Simplified Chinese",
  shift_jis: "Japanese",
  "euc-kr": "Korean",
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1257": "Baltic",
  "windows-1258": "Vietnamese",
  "windows-874": "Thai",
  gb18030: "Chinese, all of Unicode",
  "euc-jp": "Japanese, on Unix",
  "iso-8859-2": "Central European, on Unix",
  "iso-8859-15": "Western European, on Unix",
  "koi8-r": "Russian, on Unix",
  macintosh: "Western European, on old Macs",
  "utf-16le": "Unicode with no byte order mark",
  "utf-16be": "Unicode with no byte order mark",
  "utf-8": "Damaged: keep what can be read",
};

/** Those in which the samples are text, in a fixed order. Which of them is right, only a reader can tell. */
function encodingsFor({ samples }: EncodingQuestion): string[] {
  const fits = (encoding: string): boolean =>
    samples.every((sample) => decodeStrictly(sample, encoding, true)?.includes("\0") === false);
  const hasZeros = samples.some((sample) => sample.includes(0));
  return Object.keys(USES).filter(
    (encoding) => encoding === "utf-8" || (fits(encoding) && (hasZeros || !encoding.startsWith("utf-16"))),
  );
}

const linesIn = ({ samples }: EncodingQuestion, encoding: string): string[] =>
  samples.map((sample) => decodeStrictly(sample, encoding, true) ?? lenientDecoder(encoding)(sample));

interface EncodingDialogProps {
  question: EncodingQuestion;
  onAnswer(answer: EncodingAnswer | undefined): void;
}

export function EncodingDialog({ question, onAnswer }: EncodingDialogProps): ReactNode {
  const app = useApp();
  const { path, undecodable, current, otherCount = 0 } = question;
  const encodings = encodingsFor(question);
  const last = usePreferences(({ lastEncoding }) => lastEncoding);
  const [chosen, setChosen] = useState(() => encodings.find((encoding) => encoding === (current ?? last)));
  const [isForOthers, setIsForOthers] = useState(false);
  const group = useId();
  function submit(event: FormEvent): void {
    event.preventDefault();
    if (chosen === undefined) return;
    usePreferences.of(app).setState({ lastEncoding: chosen });
    onAnswer({ encoding: chosen, isForOthers });
  }
  const cause = undecodable ? sentence(`${describeUndecodable(undecodable)}, at line ${undecodable.line}`) : "";
  return (
    <Dialog
      title={`Choose the encoding of ${path}`}
      description={`${cause} Choose the encoding in which its text reads correctly.`}
      isWide
      onClose={() => onAnswer(undefined)}
    >
      <form className="stack encoding-form" onSubmit={submit}>
        <div role="radiogroup" aria-label="Encoding" className="encoding-list">
          {encodings.map((encoding) => (
            <label key={encoding} className="encoding-row">
              <input type="radio" name={group} checked={encoding === chosen} onChange={() => setChosen(encoding)} />
              <strong>{encodingName(encoding)}</strong>
              <span className="truncate muted">{USES[encoding]}</span>
              <span className="truncate">{linesIn(question, encoding)[0]}</span>
            </label>
          ))}
        </div>
        <output aria-label="Preview" className="encoding-preview">
          {chosen ? linesIn(question, chosen).join("\n") : "More of the text is shown here once you choose."}
        </output>
        <div className="dialog-actions row">
          {otherCount > 0 && (
            <label className="row grow">
              <input type="checkbox" checked={isForOthers} onChange={({ target }) => setIsForOthers(target.checked)} />
              Also for the {plural(otherCount, "other file")} that could not be read
            </label>
          )}
          <Button onClick={() => onAnswer(undefined)}>Cancel</Button>
          <Button look="primary" type="submit" disabled={chosen === undefined}>
            Use this encoding
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
