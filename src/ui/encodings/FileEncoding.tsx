import { type ReactNode, useMemo } from "react";
import { chooseEncoding, convertToUtf8 } from "../../app/import/encodings";
import { useBench } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { decodeText, describeUndecodable, encodingName, isRefused, namedEncoding } from "../../formats";
import { Button } from "../widgets/Button";
import { sentence } from "../widgets/wording";

type Decoded = ReturnType<typeof decodeText>;

/** A project file as it decodes, or undefined if there is no such file. */
export function useDecoded(path: string): Decoded | undefined {
  const bytes = useBench(({ files }) => files.find((file) => file.path === path)?.bytes);
  const named = useBench(({ files }) => namedEncoding(files, path));
  return useMemo(() => bytes && decodeText(bytes, named), [bytes, named]);
}

interface FileEncodingProps {
  path: string;
  decoded: Decoded;
  isReadOnly: boolean;
}

/** Above the text of a file that is not sound UTF-8: how it is read, and the ways to change that. */
export function FileEncoding({ path, decoded, isReadOnly }: FileEncodingProps): ReactNode {
  const app = useApp();
  const { encoding, undecodable, markLength } = decoded;
  if (encoding === "utf-8" && !undecodable) return null;
  const isUnread = isRefused(decoded);
  const name = encodingName(encoding);
  return (
    <div className="banner" data-tone={isUnread ? "warn" : "info"}>
      <p className={isUnread ? "grow plain-text" : "grow truncate"}>
        {undecodable && isUnread
          ? sentence(`${describeUndecodable(undecodable)}, at line ${undecodable.line}, so it is read-only`)
          : `Saved as ${name}${undecodable ? ", with damage" : ""}.`}
      </p>
      {!isReadOnly && (isUnread || markLength === 0) && (
        <Button onClick={() => chooseEncoding(app, path)}>{isUnread ? "Choose its encoding…" : "Change…"}</Button>
      )}
      {!isReadOnly && !isUnread && <Button onClick={() => convertToUtf8(app, path)}>Convert to UTF-8</Button>}
    </div>
  );
}
