export type Queue = <T>(work: () => Promise<T>) => Promise<T>;

/** A queue in which each piece of work starts once the one before has ended, however it ended. */
export function oneAtATime(): Queue {
  let lastInLine: Promise<unknown> = Promise.resolve();
  return (work) => {
    const turn = lastInLine.then(work);
    lastInLine = Promise.allSettled([turn]);
    return turn;
  };
}
