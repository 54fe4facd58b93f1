import { type Condition, isRule, type Project } from "../../model";
import { truthOf, type World } from "../../world";
import type { Traced } from "./fact-sources";
import type { Finding, SkillRun } from "./finding";
import type { Wording } from "./wording";

interface MendingState {
  /** The broken conditions of each finding that may yet be mended. */
  open: Map<string, { conditions: Condition[]; keys: string[] }>;
  mendedBy: Map<string, SkillRun>;
}

const idOf = ({ seq, code, skill, rule }: Finding): string => JSON.stringify([seq, code, skill, rule]);

/** Finds the broken rules of `level: mendable` that a later call made true again, unless by failing. */
export class Mending {
  state: MendingState = { open: new Map(), mendedBy: new Map() };

  watch(finding: Finding, unmet: readonly Traced[]): void {
    const conditions = unmet.map(({ condition }) => condition);
    const isMendable = conditions.every((condition) => isRule(condition) && condition.level === "mendable");
    if (finding.severity === "error" && isMendable)
      this.state.open.set(idOf(finding), { conditions, keys: finding.keys });
  }

  /** Call it once a run has written these facts. */
  after(project: Project, world: World, written: readonly string[], run: SkillRun): void {
    if (run.hasFailed) return;
    for (const [id, { conditions, keys }] of this.state.open) {
      if (!keys.some((key) => written.includes(key))) continue;
      if (!conditions.every((condition) => truthOf(project, world, condition) === "true")) continue;
      this.state.open.delete(id);
      this.state.mendedBy.set(id, run);
    }
  }

  /** The finding, as an info if it was mended. */
  mark(finding: Finding, wording: Wording): Finding {
    const run = this.state.mendedBy.get(idOf(finding));
    return run ? { ...finding, severity: "info", message: `${finding.message} ${wording.mended(run)}` } : finding;
  }
}
