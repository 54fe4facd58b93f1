/** A server stopped with Ctrl+Z accepts a request and never answers it. */
export const PATIENCE_MS = 20_000;

/** The status with which the `worldbench` command refuses a request. The body says why. */
export const REFUSED = 422;
