import { downloadProject } from "../../app/project/project-zip";
import { exportEventLog, exportText, exportWorldState } from "../../app/session/exports";
import { currentBench } from "../../app/session/workbench";
import type { Command } from "../../app/shell/commands";
import { notify } from "../../app/shell/notices";
import { showDialog } from "../../app/shell/screen";
import { useArrangement } from "../graph/layout/arrangement";
import type { Board } from "../graph/layout/board";

function shownBoard(): Board {
  const { board, isBehind } = useArrangement.getState();
  if (!board || isBehind) throw new Error("The graph is still being laid out. Export it once it is on screen.");
  return board;
}

const share = (): void => showDialog("share");

/** What the Export menu and the palette offer. */
export const EXPORTS: readonly { name: string; hint: string; run(): unknown }[] = [
  { name: "Share as a link…", hint: "or a file: the project and session", run: share },
  { name: "The project as a zip", hint: "with your changes, and your skills' scripts and data", run: downloadProject },
  { name: "events.jsonl", hint: "the whole session", run: () => exportEventLog(false) },
  { name: "events-without-text.jsonl", hint: "only times, outcomes and findings", run: () => exportEventLog(true) },
  { name: "world-state.json", hint: "CtxFST: the world at the playhead", run: exportWorldState },
  {
    name: "entity-graph.json",
    hint: "CtxFST: the edges",
    run: async () => {
      const { writeEntityGraph } = await import("../../formats/ctxfst/entity-graph");
      await exportText("entity-graph.json", writeEntityGraph(currentBench().project));
    },
  },
  {
    name: "skills.ctxfst.md",
    hint: "CtxFST: the skills as a document",
    run: async () => {
      const { ctxfstOmissions, writeCtxfstDocument } = await import("../../formats/ctxfst/ctxfst-export");
      const { project } = currentBench();
      await exportText("skills.ctxfst.md", writeCtxfstDocument(project));
      const omissions = ctxfstOmissions(project);
      if (omissions.length > 0) notify("warning", `The document leaves out ${omissions.join("; ")}.`);
    },
  },
  {
    name: "graph.svg",
    hint: "the graph as a picture",
    run: async () => exportText("graph.svg", (await import("./svg")).writeSvg(shownBoard())),
  },
  {
    name: "graph.mmd",
    hint: "the graph as Mermaid",
    run: async () => exportText("graph.mmd", (await import("./mermaid")).writeMermaid(shownBoard().diagram)),
  },
];

export const EXPORT_COMMANDS: Command[] = EXPORTS.filter(({ run }) => run !== downloadProject).map(
  ({ name, hint, run }) => ({
    group: "Export",
    title: run === share ? "Share as a link or a file" : `Export ${name} (${hint})`,
    run,
  }),
);
