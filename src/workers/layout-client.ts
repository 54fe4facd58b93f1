import type { ELK, ElkNode } from "elkjs/lib/elk-api";
import workerUrl from "elkjs/lib/elk-worker.min.js?url";

let engine: Promise<ELK> | undefined;

/** ELK is large and slow on large graphs, so it is fetched on first use and runs in a worker. */
export async function layOut(graph: ElkNode): Promise<ElkNode> {
  engine ??= import("elkjs/lib/elk-api").then(({ default: Elk }) => new Elk({ workerUrl }));
  return (await engine).layout(graph);
}
