// Which commands can have made the output that a call shows, and which only pass on what they find.
import type { ShellCommand } from "./script";

const PASSIVE = new RegExp(
  `^(?:${[
    "cat|bat|head|tail|less|more|nl|tac|tee|[ef]?grep|rg|ag|sed|g?awk|cut|tr|sort|uniq|wc|jq|yq|diff|cmp|strings|zcat|column",
    "echo|printf|true|false|:|test|\\[|cd|pushd|popd|pwd|ls|find|fd|tree|stat|which|type|date|sleep|wait|export|unset|read",
    "mkdir|mktemp|rm|cp|mv|ln|touch|chmod|basename|dirname|ps|pgrep|kill|curl|wget|gh|glab|journalctl|tmux|gofmt",
    "(?:docker|podman|kubectl)(?: compose)? logs",
    // The other commands of git run hooks, or a program that they are given.
    "git (?!commit|push|merge(?!-)|rebase|am\\b|bisect|hook)\\S+",
    "(?:Get|Set|Select|Write|Out|Where|Format|Sort|Tee|Measure|Remove|New|Push|Pop)-\\w+|gc|sls",
  ].join("|")})(?: |$)`,
);
const READER = /^(?:cat|bat|head|tail|less|[ef]?grep|rg|sed|awk|Get-Content|Select-String)$/;
const LOG_FILE = /\.(?:log|out|output|txt)$/;
const REMOTE_LOG = /^(?:gh run view|glab ci trace|(?:docker|podman|kubectl)(?: compose)? logs)\b/;

/** Whether it runs none of the project's code. */
export const isPassive = ({ words }: ShellCommand): boolean => PASSIVE.test(words.slice(0, 3).join(" "));

/** Whether some command prints a log that no earlier one names, and so may have written. */
export const showsOldLog = (commands: readonly ShellCommand[]): boolean =>
  commands.some(({ words }, step) => {
    if (REMOTE_LOG.test(words.join(" "))) return true;
    const logs = READER.test(words[0] ?? "") ? words.filter((word) => LOG_FILE.test(word)) : [];
    const writers = logs.length > 0 ? commands.slice(0, step).filter((each) => !READER.test(each.words[0] ?? "")) : [];
    return logs.some((log) => !writers.some(({ text }) => text.includes(log)));
  });
