/** Set as `data-tone`, which gives everything inside `--tone` and `--tone-soft`. */
export type Tone = "neutral" | "accent" | "good" | "warn" | "bad" | "info" | "conflict";
