import { type ComponentProps, type ReactNode, useState } from "react";
import type { App } from "../../../app/app";
import { type Endpoint, readEndpoint } from "../../../app/model/endpoint";
import { type ProposerKind, showProposerDialog, useProposer } from "../../../app/model/proposer";
import { stopModel } from "../../../app/model/run";
import { useApp } from "../../../app/use-app";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { Segmented } from "../../widgets/Segmented";
import { KINDS } from "./wording";

const ABOUT: Record<ProposerKind, string> = {
  simulation:
    "A simulation, not a language model. It reads the prompt and mostly takes the current step, but by seeded dice it repeats steps, skips ahead and invents state.",
  hand: "You read the prompt and type the answer, as a model would.",
  endpoint:
    "Any server with OpenAI's Chat Completions API, such as Ollama or llama.cpp. When you step, this browser sends it the prompt, and nothing before that.",
};

const close = (app: App): void => showProposerDialog(app, undefined);

/** A key that was given for one server does not follow the address to another. */
function withoutStrayKey<Draft extends Endpoint>(app: App, draft: Draft): Draft {
  const saved = useProposer.of(app).getState();
  const [was, now] = [saved, draft].map(({ baseUrl }) => URL.canParse(baseUrl) && new URL(baseUrl).origin);
  return draft.key === saved.key && was !== now ? { ...draft, key: "" } : draft;
}

export function SettingsDialog(): ReactNode {
  const app = useApp();
  const [draft, setDraft] = useState(() => {
    const { kind, baseUrl, model, key, seed, mostCycles } = useProposer.of(app).getState();
    return { kind, baseUrl, model, key, seed: String(seed), mostCycles: String(mostCycles) };
  });
  const [problem, setProblem] = useState<string>();
  const change = (next: typeof draft): void =>
    setDraft(next.baseUrl === draft.baseUrl ? next : withoutStrayKey(app, next));
  const field = (name: keyof typeof draft, label: string, rest: ComponentProps<"input">): ReactNode => (
    <label className="field">
      <span>{label}</span>
      <input
        className="input"
        autoComplete="off"
        spellCheck={false}
        value={draft[name]}
        onChange={({ target }) => change({ ...draft, [name]: target.value })}
        {...rest}
      />
    </label>
  );
  const save = (): void => {
    const { kind } = draft;
    const endpoint = kind === "endpoint" ? readEndpoint(draft) : undefined;
    if (endpoint?.ok === false) {
      setProblem(endpoint.problem);
      return;
    }
    stopModel(app);
    const seed = kind === "simulation" && { seed: Number(draft.seed) };
    useProposer.of(app).setState({
      kind,
      mostCycles: Number(draft.mostCycles),
      ...seed,
      ...endpoint?.value,
      dialog: undefined,
    });
  };
  return (
    <Dialog title="Who proposes" onClose={() => close(app)}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          save();
        }}
      >
        <div className="row">
          <Segmented
            label="Proposer"
            value={draft.kind}
            options={KINDS}
            onChange={(kind) => setDraft({ ...draft, kind })}
          />
        </div>
        <p className="muted">{ABOUT[draft.kind]}</p>
        {draft.kind === "simulation" && field("seed", "Seed", { type: "number", min: 0, max: 1e9, required: true })}
        {draft.kind === "endpoint" && (
          <>
            {field("baseUrl", "Base URL", { inputMode: "url", placeholder: "http://HOST:PORT/v1" })}
            {field("model", "Model", {})}
            {field("key", "Key, if the server needs one", { type: "password" })}
            <p className="muted small">
              The key is kept in memory only, so a reload forgets it. The server must allow the origin {location.origin}
              .
            </p>
            {problem && (
              <p role="alert" className="callout" data-tone="bad">
                {problem}
              </p>
            )}
          </>
        )}
        {field("mostCycles", "Most cycles in a run", { type: "number", min: 1, max: 10_000, required: true })}
        <div className="dialog-actions">
          <Button onClick={() => close(app)}>Cancel</Button>
          <Button look="primary" type="submit">
            Save
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
