/** Lets a worker answer other questions. Not a timer, whose least delay would outlast a slice of work. */
export function letOthersRun(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(undefined);
  }).finally(() => port1.close());
}
