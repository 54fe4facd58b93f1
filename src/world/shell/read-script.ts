import { readBash } from "./bash";
import { ScriptBuilder } from "./builder";
import { readPowerShell } from "./powershell";
import { type Dialect, EITHER, type Flow, list, maybe, type Script } from "./script";

const POWERSHELL_WORD =
  /\b(?:Get|Set|New|Remove|Select|Write|Out|Test|Invoke|Start|Push|Where|ForEach)-[A-Z][a-z]|\$env:|\$LASTEXITCODE/;
const QUOTED_OR_COMMENT = /'[^']*'|"[^"]*"|#.*/g;
const MOST_UNREAD_COMMANDS = 1000;

/** Many tools are called `shell` whichever shell they start. PowerShell has no `<<`. */
const dialectOf = (text: string): Dialect =>
  POWERSHELL_WORD.test(text) && !text.includes("<<") && POWERSHELL_WORD.test(text.replace(QUOTED_OR_COMMENT, ""))
    ? "powershell"
    : "bash";

/** Of a script that is past the bounds, any stretch between operators may have been a command, and may have run. */
function unreadScript(text: string): Script {
  const builder = new ScriptBuilder({ bash: () => EITHER, powershell: () => EITHER });
  const stretches = [...text.matchAll(/[^\s;&|()`][^\n;&|()`]{0,400}/g)];
  const half = MOST_UNREAD_COMMANDS / 2;
  stretches.splice(half, stretches.length - MOST_UNREAD_COMMANDS);
  const flows = stretches.map(({ 0: stretch, index }): Flow => {
    const words = stretch.trim().split(/\s+/);
    return maybe(builder.command({ words, redirections: [], end: index + stretch.length }));
  });
  return { commands: builder.commands, flow: list(...flows, EITHER) };
}

export function readScript(text: string, dialect = dialectOf(text)): Script {
  const builder = new ScriptBuilder({ bash: readBash, powershell: readPowerShell });
  try {
    return { flow: builder.script(dialect, text), commands: builder.commands };
  } catch (error) {
    // Firefox has its own name for a full stack.
    if (error instanceof RangeError || (error as Error).name === "InternalError") return unreadScript(text);
    throw error;
  }
}
