/** `12,345`, whatever the language of the browser or the system. The first use of `Intl` would add 12 ms to every command. */
export const figure = (count: number): string =>
  String(Math.round(count * 1000) / 1000).replace(/\B(?=(\d{3})+(\.|$))/g, ",");

/** `1 file`, `1,200 files`. */
export const plural = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
