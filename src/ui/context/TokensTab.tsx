import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { TokenPoint, TokenUse } from "../../analysis";
import { useTokenUse } from "../../app/model/context-tokens";
import { seek } from "../../app/session/actions";
import { useBench } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { figure, plural } from "../../model";
import { Button } from "../widgets/Button";
import { Chart } from "../widgets/Chart";
import type { ChartProps } from "../widgets/chart-props";
import { Empty } from "../widgets/Section";
import { Segmented } from "../widgets/Segmented";
import { Term } from "../widgets/Tip";
import { chartNotes, historySource, likelyWindow, viewSource } from "./token-wording";

const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
/** A label any further right would be cut off. */
const LABELLED_SHARE = 0.97;
const SUMS = { each: "Per call", total: "In total" };

function Figures({ use, limit }: { use: TokenUse; limit: number }): ReactNode {
  const { points, peak, largestView, stride } = use;
  const last = points.at(-1) as TokenPoint;
  const passes = (field: "history" | "view"): string => {
    const first = points.find((point) => point[field] > limit);
    if (first) return `${stride > 1 ? "by" : "at"} call ${figure(first.call)}`;
    return (field === "history" ? peak.history : largestView) > limit ? "between the calls drawn" : "never";
  };
  const rows = [
    [`Appended history (${historySource(use)})`, peak.history, last.historyTotal, passes("history")],
    [`Register view (${viewSource(use)})`, largestView, last.viewTotal, passes("view")],
  ] as const;
  return (
    <table className="context-figures" aria-label="Tokens read">
      <thead>
        <tr className="muted small">
          <th>
            Tokens read in {plural(use.calls, "call")}
            {use.compactions.length > 0 && (
              <>
                , with <Term of="compaction">{plural(use.compactions.length, "compaction")}</Term>
              </>
            )}
          </th>
          <th>Largest call</th>
          <th>In total</th>
          <th>
            Passes the <Term of="window">window</Term>
          </th>
        </tr>
      </thead>
      <tbody className="figures">
        {rows.map(([name, most, total, passing]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{figure(most)}</td>
            <td>{figure(total)}</td>
            <td>{passing}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function TokenChart({ use, children }: { use: TokenUse; children: ReactNode }): ReactNode {
  const app = useApp();
  const { points } = use;
  const [sum, setSum] = useState<keyof typeof SUMS>("each");
  const [typed, setTyped] = useState<string>();
  const limit = Number(typed) >= 1 ? Number(typed) : likelyWindow(use);
  const at = useBench(({ world }) => points.findLastIndex(({ seq }) => seq <= world.position));
  const previous = useBench(({ world }) => points.findLastIndex(({ seq }) => seq < world.position));
  const goTo = (index: number): void => reportFailure(app, seek(app, { position: points[index]?.seq }));
  const [history, view] = sum === "each" ? (["history", "view"] as const) : (["historyTotal", "viewTotal"] as const);
  const compacted = [...new Set(use.compactions)].map((call) => call + 0.5);
  const marks: ChartProps["marks"] = [
    { label: "Compaction", tone: "warn", at: compacted },
    { label: "Playhead", tone: "neutral", at: points.slice(at, at + 1).map(({ call }) => call) },
  ];
  const describe = (index: number): string => {
    const point = points[index] as TokenPoint;
    const source = sum === "total" ? historySource(use) : point.isRecorded ? "recorded" : "estimate";
    return `Call ${figure(point.call)}: history ${figure(point[history])} (${source}), view ${figure(point[view])} (${viewSource(use)}). Click to go there.`;
  };
  return (
    <>
      <div className="row wrap">
        <Segmented<keyof typeof SUMS> label="Tokens shown" value={sum} options={SUMS} onChange={setSum} />
        <label
          className="row"
          title="How many tokens the model can read at once. No log holds this, so type your model's."
        >
          <span data-term="window">Window{typed === undefined && " (a guess)"}</span>
          <input
            className="input context-window"
            type="number"
            min={1}
            placeholder={String(limit)}
            value={typed ?? limit}
            onChange={(event) => setTyped(event.target.value)}
          />
        </label>
        {children}
        <span className="grow" />
        <Button
          icon={ChevronLeft}
          tip="Go to the previous call"
          disabled={previous < 0}
          onClick={() => goTo(previous)}
        />
        <Button
          icon={ChevronRight}
          tip="Go to the next call"
          disabled={at === points.length - 1}
          onClick={() => goTo(at + 1)}
        />
      </div>
      <Chart
        label={`Tokens ${SUMS[sum].toLowerCase()}: appended history against the register view`}
        height={Math.max(150, Math.round(innerHeight * 0.62) - 240)}
        x={points.map(({ call }) => call)}
        xStep={1}
        series={[
          {
            label: `Appended history (${historySource(use)})`,
            tone: "bad",
            look: "line",
            values: points.map((point) => point[history]),
          },
          {
            label: `Register view (${viewSource(use)})`,
            tone: "accent",
            look: "line",
            values: points.map((point) => point[view]),
          },
        ]}
        guide={sum === "each" ? { label: "Window", value: limit } : undefined}
        marks={marks.filter((mark) => mark.at.length > 0)}
        formatX={(call) =>
          call < 1 || call > Math.ceil(use.calls * LABELLED_SHARE) ? "" : `call ${SHORT.format(call)}`
        }
        formatY={SHORT.format}
        describe={describe}
        onPick={goTo}
      />
      <Figures use={use} limit={limit} />
      <p className="muted small">{chartNotes(use)}</p>
    </>
  );
}

export function TokensTab(): ReactNode {
  const [agent, setAgent] = useState<string>();
  const { use, fraction, stopped, cancel, retry } = useTokenUse(agent);
  if (stopped !== undefined) return <Empty action={<Button onClick={retry}>Measure again</Button>}>{stopped}</Empty>;
  const progress = fraction !== undefined && (!use || fraction > 0) && (
    <div className="row">
      <progress aria-label="Measuring the session" value={fraction || undefined} />
      <Button onClick={cancel}>Cancel</Button>
    </div>
  );
  if (!use) return <Empty action={progress}>Measuring the session…</Empty>;
  if (use.calls === 0) {
    return (
      <Empty action={progress}>
        Nothing has happened in this session yet. Run a few steps or model cycles, or open a recording.
      </Empty>
    );
  }
  return (
    <div className="scroll context-tokens">
      <TokenChart use={use}>
        {use.agents.some(({ name }) => name !== undefined) && (
          <select
            className="input"
            aria-label="Agent"
            value={use.agents.findIndex(({ name }) => name === (agent ?? use.agents[0]?.name))}
            onChange={(event) => setAgent(use.agents[Number(event.target.value)]?.name)}
          >
            {use.agents.map(({ name, calls }, index) => (
              <option key={JSON.stringify([name])} value={index}>
                {name === undefined ? "Main agent" : `Sub-agent ${name}`} ({plural(calls, "call")})
              </option>
            ))}
          </select>
        )}
        {progress}
      </TokenChart>
    </div>
  );
}
