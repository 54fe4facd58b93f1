import type { Condition } from "./condition";

export const REGISTER_NAMES = ["R_System", "R_IP", "R_State", "R_Working", "R_CallStack"] as const;
export type RegisterName = (typeof REGISTER_NAMES)[number];

/** Some lines of what a simulated tool prints. `{n}` in the text is the line's number. */
export interface OutputPart {
  text: string;
  repeat: number;
  when: readonly Condition[];
}

/** How a model's context is laid out. */
export interface RegisterSettings {
  instructions: string;
  /** The view that R_State shows; undefined shows every fact. */
  view: string | undefined;
  /** In tokens. */
  budgets: Readonly<Record<RegisterName, number>>;
  /** By skill. */
  outputs: ReadonlyMap<string, readonly OutputPart[]>;
}

export const DEFAULT_REGISTERS: RegisterSettings = {
  instructions: "",
  view: undefined,
  budgets: { R_System: 2000, R_IP: 500, R_State: 4000, R_Working: 1000, R_CallStack: 500 },
  outputs: new Map(),
};
