import { create } from "zustand";
import type { OfferedFile } from "./dropped-files";

/** The sensor logs that wait for their mapping. The first is on screen. */
export const useSensorOffers = create<{ offers: OfferedFile[] }>(() => ({ offers: [] }));

/** Opens the dialog that shows how a log will be read. Nothing is stored until the user imports it there. */
export function offerSensorLog(file: OfferedFile): void {
  useSensorOffers.setState(({ offers }) => ({ offers: [...offers, file] }));
}
