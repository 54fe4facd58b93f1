import { type App, perApp } from "../app";
import { appStore } from "../app-store";

export interface SensorLog {
  path: string;
  blob: Blob;
  /** In case it is not UTF-8. */
  encoding?: string;
}

/** The sensor logs that wait for their mapping. The first is on screen. */
export const useSensorOffers = appStore<{ offers: (SensorLog & { id: number })[] }>(() => ({ offers: [] }));

const stateOf = perApp(() => ({ lastId: 0 }));

/** Opens the dialog that shows how a log will be read. Nothing is stored until the user imports it there. */
export function offerSensorLog(app: App, { path, blob, encoding }: SensorLog): void {
  useSensorOffers
    .of(app)
    .setState(({ offers }) => ({ offers: [...offers, { path, blob, encoding, id: ++stateOf(app).lastId }] }));
}

/** Offers the log on screen again, read in this encoding. */
export function nameSensorEncoding(app: App, encoding: string): void {
  useSensorOffers.of(app).setState(({ offers }) => ({
    offers: offers.map((offer, index) => (index === 0 ? { ...offer, encoding, id: ++stateOf(app).lastId } : offer)),
  }));
}

export function closeSensorOffer(app: App): void {
  useSensorOffers.of(app).setState(({ offers }) => ({ offers: offers.slice(1) }));
}

export async function offerSampleSensorLog(app: App): Promise<void> {
  const response = await app.fetch("samples/greenhouse.csv");
  if (!response.ok) throw new Error(`The sample could not be loaded: the server answered ${response.status}.`);
  offerSensorLog(app, { path: "greenhouse.csv", blob: await response.blob() });
}
