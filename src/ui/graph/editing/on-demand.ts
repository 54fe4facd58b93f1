// The first screen only shows the graph, so what edits it is fetched at the first edit.

export const linkActions = (): Promise<typeof import("./link-actions")> => import("./link-actions");
export const nodeActions = (): Promise<typeof import("./node-actions")> => import("./node-actions");
