import type { SkillLink } from "../../analysis";

export const describeLink = ({ kind, from, to, file }: SkillLink): string =>
  file ? `${file.path} from ${from} to ${to}` : `${from} ${kind === "before" ? "before" : "related to"} ${to}`;
