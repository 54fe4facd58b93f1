import { type Diagnostic, mayWrite, type Project } from "../../model";
import { placeIn } from "../sources";
import { sharedSpecOf } from "./instances";

/** Finds skills that observe a fact that they may not write. Only a warning, since an owner may report for them. */
export const refusedReadings = (project: Project): Diagnostic[] =>
  [...project.skills.values()].flatMap((skill) =>
    skill.observes.flatMap((key, index): Diagnostic[] => {
      const spec = sharedSpecOf(project, skill, key);
      if (spec?.kind !== "declared" || mayWrite(spec, skill.name)) return [];
      return [
        {
          severity: "warning",
          code: "refused-reading",
          ...placeIn(skill, `observes.${index}`),
          message: `${skill.name} looks at ${key} but does not own it, so a reading under its own name is refused`,
          fix: `Add ${skill.name} to the fact's owners, unless an owner reports for it.`,
          repair: {
            label: `Make ${skill.name} an owner`,
            edits: [{ op: "add-item", kind: "fact", name: spec.key, field: "owners", item: skill.name }],
          },
        },
      ];
    }),
  );
