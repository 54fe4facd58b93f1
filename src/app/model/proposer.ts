import { DEFAULT_SEED, forgetfulModel, type Proposer } from "../../simulation";
import { type App, perApp } from "../app";
import { persistedStore } from "../app-store";
import { type Endpoint, endpointProposer, type Retry, readEndpoint } from "./endpoint";

export type ProposerKind = "simulation" | "hand" | "endpoint";

interface ProposerState extends Endpoint {
  kind: ProposerKind;
  seed: number;
  mostCycles: number;
  dialog: "settings" | "gate" | undefined;
  /** The prompt that waits for the user's answer. */
  question: { prompt: string; reply(text: string): void } | undefined;
  /** Set while the endpoint is being asked. */
  request: { retry?: Retry } | undefined;
}

export const useProposer = persistedStore<ProposerState>(
  (): ProposerState => ({
    kind: "simulation",
    seed: DEFAULT_SEED,
    mostCycles: 30,
    baseUrl: "",
    model: "",
    key: "",
    dialog: undefined,
    question: undefined,
    request: undefined,
  }),
  // Never the key. Nor the kind, so that a new visit contacts nobody unasked.
  { name: "worldbench.endpoint", version: 1, partialize: ({ baseUrl, model }) => ({ baseUrl, model }) },
);

export const showProposerDialog = (app: App, dialog: ProposerState["dialog"]): void =>
  void useProposer.of(app).setState({ dialog });

/** Rejects as soon as `signal` aborts. */
const until = <T>(signal: AbortSignal, begin: (resolve: (value: T) => void) => void): Promise<T> =>
  new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
    begin(resolve);
  });

const byHandOf = perApp(
  (app): Proposer => ({
    name: "typed by hand",
    answer: (prompt, _cycle, signal) =>
      until<string>(signal, (reply) => useProposer.of(app).setState({ question: { prompt, reply } }))
        .then((text) => ({ text }))
        .finally(() => useProposer.of(app).setState({ question: undefined })),
  }),
);

function overHttp(app: App, endpoint: Endpoint): Proposer {
  const { name, answer } = endpointProposer(app, endpoint, {
    sleep: (ms, signal) => until(signal, (resolve) => setTimeout(resolve, ms)),
    deadline: (ms) => AbortSignal.timeout(ms),
    now: Date.now,
    onRetry: (retry) => useProposer.of(app).setState({ request: { retry } }),
  });
  return {
    name,
    answer(...question) {
      useProposer.of(app).setState({ request: {} });
      return answer(...question).finally(() => useProposer.of(app).setState({ request: undefined }));
    },
  };
}

/** Undefined while the endpoint is chosen and has not been named. */
export function chosenProposer(app: App): Proposer | undefined {
  const state = useProposer.of(app).getState();
  if (state.kind !== "endpoint") return state.kind === "hand" ? byHandOf(app) : forgetfulModel(state.seed);
  const endpoint = readEndpoint(state);
  return endpoint.ok ? overHttp(app, endpoint.value) : undefined;
}
