import { CircleAlert, Info, TriangleAlert } from "lucide-react";

export const SEVERITY_LOOKS = {
  error: { tone: "bad", icon: CircleAlert },
  warning: { tone: "warn", icon: TriangleAlert },
  info: { tone: "info", icon: Info },
} as const;
