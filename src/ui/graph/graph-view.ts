import { create } from "zustand";

interface GraphView {
  showsFacts: boolean;
  /** The relations that are switched on; undefined until the user chooses. */
  relations: readonly string[] | undefined;
}

export const useGraphView = create<GraphView>(() => ({ showsFacts: true, relations: undefined }));
