import { createStore, type Mutate, type StoreApi, useStore } from "zustand";
import { createJSONStorage, type PersistOptions, persist } from "zustand/middleware";
import { type App, perApp } from "./app";
import { useApp } from "./use-app";

/** A Zustand store that each app has one of. Components call it as a hook, and other code asks for `of(app)`. */
export interface AppStore<State, Store = StoreApi<State>> {
  (): State;
  <Slice>(select: (state: State) => Slice): Slice;
  of(app: App): Store;
}

function hookFor<State, Store extends StoreApi<State>>(make: (app: App) => Store): AppStore<State, Store> {
  const of = perApp(make);
  const useSlice = (select?: (state: State) => unknown): unknown => useStore(of(useApp()), select as never);
  return Object.assign(useSlice, { of }) as AppStore<State, Store>;
}

export const appStore = <State>(initial: (app: App) => State): AppStore<State> =>
  hookFor((app) => createStore(() => initial(app)));

/** A store that is also kept in the app's `localStorage`. */
export function persistedStore<State>(
  initial: () => State,
  options: PersistOptions<State, unknown>,
): AppStore<State, Mutate<StoreApi<State>, [["zustand/persist", unknown]]>> {
  return hookFor((app) =>
    createStore<State>()(persist(initial, { ...options, storage: createJSONStorage(() => app.localStorage) })),
  );
}
