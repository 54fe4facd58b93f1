import { lazy, type ReactNode, Suspense } from "react";
import { useSensorOffers } from "../../app/sensor-import";

const SensorDialog = lazy(async () => ({ default: (await import("./SensorDialog")).SensorDialog }));

export function SensorOffer(): ReactNode {
  const log = useSensorOffers(({ offers }) => offers[0]);
  return <Suspense>{log && <SensorDialog key={log.id} log={log} />}</Suspense>;
}
