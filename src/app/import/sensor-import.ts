import { create } from "zustand";

export interface SensorLog {
  path: string;
  blob: Blob;
  /** In case it is not UTF-8. */
  encoding?: string;
}

/** The sensor logs that wait for their mapping. The first is on screen. */
export const useSensorOffers = create<{ offers: (SensorLog & { id: number })[] }>(() => ({ offers: [] }));

let lastId = 0;

/** Opens the dialog that shows how a log will be read. Nothing is stored until the user imports it there. */
export function offerSensorLog({ path, blob, encoding }: SensorLog): void {
  useSensorOffers.setState(({ offers }) => ({ offers: [...offers, { path, blob, encoding, id: ++lastId }] }));
}

/** Offers the log on screen again, read in this encoding. */
export function nameSensorEncoding(encoding: string): void {
  useSensorOffers.setState(({ offers }) => ({
    offers: offers.map((offer, index) => (index === 0 ? { ...offer, encoding, id: ++lastId } : offer)),
  }));
}

export function closeSensorOffer(): void {
  useSensorOffers.setState(({ offers }) => ({ offers: offers.slice(1) }));
}

export async function offerSampleSensorLog(): Promise<void> {
  const response = await fetch("samples/greenhouse.csv");
  if (!response.ok) throw new Error(`The sample could not be loaded: the server answered ${response.status}.`);
  offerSensorLog({ path: "greenhouse.csv", blob: await response.blob() });
}
