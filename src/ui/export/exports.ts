import { type App, perApp } from "../../app/app";
import { downloadProject } from "../../app/project/project-zip";
import { currentBench, ownProject } from "../../app/session/workbench";
import type { Command } from "../../app/shell/commands";
import { notify } from "../../app/shell/notices";
import { showDialog } from "../../app/shell/screen";
import { keepArranged, useArrangement } from "../graph/layout/arrangement";
import type { Board } from "../graph/layout/board";

/** The graph is laid out for the export if it is not on screen. */
async function shownBoard(app: App): Promise<Board> {
  const arrangement = useArrangement.of(app);
  const stop = keepArranged(app);
  if (arrangement.getState().isBehind) {
    await new Promise<void>((resolve) => {
      const unsubscribe = arrangement.subscribe(({ isBehind }) => {
        if (isBehind) return;
        unsubscribe();
        resolve();
      });
    });
  }
  stop();
  const { board } = arrangement.getState();
  if (!board) throw new Error("The graph could not be laid out.");
  return board;
}

const writers = () => import("../../app/session/exports");

const SHARE = "Share as a link…";
const ZIP = "The project as a zip";

/** What the Export menu and the palette offer. */
export const exportsOf = perApp((app): readonly { name: string; hint: string; run(): unknown }[] => [
  { name: SHARE, hint: "or a file: the project and session", run: () => showDialog(app, "share") },
  {
    name: ZIP,
    hint: "with your changes, and your skills' scripts and data",
    run: () => downloadProject(app),
  },
  { name: "events.jsonl", hint: "the whole session", run: async () => (await writers()).exportEventLog(app, false) },
  {
    name: "events-without-text.jsonl",
    hint: "only times, outcomes and findings",
    run: async () => (await writers()).exportEventLog(app, true),
  },
  {
    name: "world-state.json",
    hint: "CtxFST: the world at the playhead",
    run: async () => (await writers()).exportWorldState(app),
  },
  {
    name: "entity-graph.json",
    hint: "CtxFST: the edges",
    run: async () => {
      const { writeEntityGraph } = await import("../../formats/ctxfst/entity-graph");
      await (await writers()).exportText(app, "entity-graph.json", writeEntityGraph(ownProject(currentBench(app))));
    },
  },
  {
    name: "skills.ctxfst.md",
    hint: "CtxFST: the skills as a document",
    run: async () => {
      const { ctxfstOmissions, writeCtxfstDocument } = await import("../../formats/ctxfst/ctxfst-export");
      const project = ownProject(currentBench(app));
      await (await writers()).exportText(app, "skills.ctxfst.md", writeCtxfstDocument(project));
      const omissions = ctxfstOmissions(project);
      if (omissions.length > 0) notify(app, "warning", `The document leaves out ${omissions.join("; ")}.`);
    },
  },
  {
    name: "graph.svg",
    hint: "the graph as a picture",
    run: async () =>
      (await writers()).exportText(app, "graph.svg", (await import("./svg")).writeSvg(await shownBoard(app))),
  },
  {
    name: "graph.mmd",
    hint: "the graph as Mermaid",
    run: async () =>
      (await writers()).exportText(
        app,
        "graph.mmd",
        (await import("./mermaid")).writeMermaid((await shownBoard(app)).diagram),
      ),
  },
]);

export const exportCommandsOf = perApp((app): Command[] =>
  exportsOf(app)
    .filter(({ name }) => name !== ZIP)
    .map(({ name, hint, run }) => ({
      group: "Export",
      title: name === SHARE ? "Share as a link or a file" : `Export ${name} (${hint})`,
      run,
    })),
);
