/** What reading one piece of user text gives: the thing, or why it is not one. */
export type Parsed<T> = { ok: true; value: T } | { ok: false; problem: string };

export const parsed = <T>(value: T): Parsed<T> => ({ ok: true, value });
export const unreadable = (problem: string): Parsed<never> => ({ ok: false, problem });
