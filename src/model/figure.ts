/** `12,345`, whatever the language of the browser or the system. */
export const figure = (count: number): string => count.toLocaleString("en");
