import { decodeText, ENCODINGS_PATH, isRefused, namedEncoding, nameEncodings, type Undecodable } from "../../formats";
import type { App } from "../app";
import { appStore } from "../app-store";
import { useChanges } from "../folder/sync";
import { bytesOf, useHistory, writeFiles } from "../project/editing";
import { currentBench, ownProject } from "../session/workbench";

export interface EncodingQuestion {
  path: string;
  samples: Undecodable["samples"];
  /** Where it stops being text, if it does. */
  undecodable?: Undecodable;
  /** The encoding that is named for it so far. */
  current?: string;
  /** How many more files the answer may be used for. */
  otherCount?: number;
}

export interface EncodingAnswer {
  encoding: string;
  isForOthers: boolean;
}

type Asked = EncodingQuestion & { settle(answer: EncodingAnswer | undefined): void };

/** The first question is on screen. */
export const useEncodingQuestions = appStore<{ questions: Asked[] }>(() => ({ questions: [] }));

/** Undefined if the user declines. */
export function askEncoding(app: App, question: EncodingQuestion): Promise<EncodingAnswer | undefined> {
  return new Promise((resolve) => {
    const asked: Asked = {
      ...question,
      settle(answer) {
        useEncodingQuestions
          .of(app)
          .setState(({ questions }) => ({ questions: questions.filter((each) => each !== asked) }));
        resolve(answer);
      },
    };
    useEncodingQuestions.of(app).setState(({ questions }) => ({ questions: [...questions, asked] }));
  });
}

/** The encoding that the open project names for one of its files. */
export const encodingOf = (app: App, path: string): string | undefined => namedEncoding(currentBench(app).files, path);

/** For reading a file's earlier versions too: after a conversion to UTF-8, the encoding that it had before. */
export function latestEncodingOf(app: App, path: string): string | undefined {
  const isList = (file: { path: string }): boolean => file.path === ENCODINGS_PATH;
  const undoable = useHistory
    .of(app)
    .getState()
    .done.flatMap(({ changes }) => changes.filter(isList));
  const lists = [useChanges.of(app).getState().drafts.find(isList)?.base, ...undoable.map(({ before }) => before)];
  const named = lists.map((bytes) => bytes && namedEncoding([{ path: ENCODINGS_PATH, bytes }], path));
  return encodingOf(app, path) ?? named.findLast(Boolean) ?? undefined;
}

/** The files that the open project leaves out because they cannot be decoded. */
export const undecodedPaths = (app: App, bench = currentBench(app)): string[] =>
  ownProject(bench).diagnostics.flatMap(({ code, severity, file }) =>
    code === "encoding" && severity === "error" ? file : [],
  );

function naming(app: App, paths: readonly string[], encoding: string | undefined): Record<string, Uint8Array | null> {
  const named = paths.map((path) => [path, encoding] as const);
  return { [ENCODINGS_PATH]: nameEncodings(currentBench(app).files, named).after };
}

/** Asks for a project file's encoding, and keeps the answer in the project. */
export async function chooseEncoding(app: App, path: string): Promise<void> {
  const bytes = bytesOf(app, path);
  if (!bytes) return;
  const current = encodingOf(app, path);
  const decoded = decodeText(bytes, current);
  const samples = decodeText(bytes).undecodable?.samples ?? [];
  const others = undecodedPaths(app).filter((other) => other !== path);
  const undecodable = isRefused(decoded) ? decoded.undecodable : undefined;
  const answer = await askEncoding(app, { path, samples, undecodable, current, otherCount: others.length });
  if (!answer) return;
  const paths = answer.isForOthers ? [path, ...others] : [path];
  await writeFiles(app, `choosing the encoding of ${path}`, () => naming(app, paths, answer.encoding));
}

export function convertToUtf8(app: App, path: string): Promise<void> {
  return writeFiles(app, `converting ${path} to UTF-8`, () => {
    const decoded = decodeText(bytesOf(app, path) ?? new Uint8Array(), encodingOf(app, path));
    if (isRefused(decoded)) throw new Error(`Choose the encoding of ${path} first.`);
    return { [path]: new TextEncoder().encode(decoded.text), ...naming(app, [path], undefined) };
  });
}
