/** Stands for a host whose code is fetched with the first question to it. */
export function lazyHost<Host extends object>(load: () => Promise<Host>): Host {
  let loaded: Promise<Host> | undefined;
  return new Proxy({} as Host, {
    get:
      (_, method) =>
      async (...asked: unknown[]) => {
        loaded ??= load();
        const host = await loaded;
        return Reflect.apply(Reflect.get(host, method) as () => unknown, host, asked);
      },
  });
}
