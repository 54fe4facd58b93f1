/** Rejects if the worker crashes or cannot be loaded, after which it answers nothing. */
export const failureOf = (worker: Worker, cannotStart: string): Promise<never> =>
  new Promise((_, reject) =>
    worker.addEventListener("error", ({ message }) => reject(new Error(message || cannotStart))),
  );
