import type { ReactNode } from "react";
import { useSensorOffers } from "../../app/import/sensor-import";
import { onDemand } from "../widgets/on-demand";

const SensorDialog = onDemand(async () => (await import("./SensorDialog")).SensorDialog);

export function SensorOffer(): ReactNode {
  const log = useSensorOffers(({ offers }) => offers[0]);
  return log && <SensorDialog key={log.id} log={log} />;
}
