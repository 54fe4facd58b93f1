import resume from "virtual:example/resume";
import ELK from "elkjs/lib/elk.bundled";
import { expect, test, vi } from "vitest";
import { idleApp } from "../../../app/app.testkit";
import { projectOf } from "../../../formats/formats.testkit";
import { useGraphView } from "../diagram/graph-view";
import { shownDiagram } from "../diagram/shown-diagram";
import { layOutDiagram } from "./layout";

vi.mock("./first-layout.json", () => ({ default: { graph: { edges: [] } } }));

// After changing the example or the layout: npx vitest run src/ui/graph/layout/first-layout --update
test("the layout shipped for a first visit is the one that ELK gives", async () => {
  const app = idleApp();
  app.workers.layOut = vi.fn((graph) => new ELK().layout(structuredClone(graph)));
  const project = projectOf(Object.fromEntries(resume));
  const diagram = shownDiagram(project, project.goal, useGraphView.of(app).getState(), []);
  await layOutDiagram(app, diagram, new AbortController().signal);
  const { children, edges } = app.workers.layOut.mock.settledResults[0].value;
  const laidOut = {
    children: children.map(({ id, x, y }) => ({ id, x, y })),
    edges: edges.map(({ id, sections }) => ({ id, sections: [{ bendPoints: sections[0].bendPoints ?? [] }] })),
  };
  const shipped = { graph: app.workers.layOut.mock.calls[0][0], laidOut };
  await expect(`${JSON.stringify(shipped)}\n`).toMatchFileSnapshot("first-layout.json");
});
