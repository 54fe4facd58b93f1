// Rules that were written for a client's recordings call a server's `upload` by the client's name, `mcp__hr__upload`.
import { inWords, matchesPattern, type Project } from "../../model";

const patternsOf = ({ skills }: Project): string[] => [...skills.values()].flatMap(({ match }) => match?.tools ?? []);

/** The name under which a server's tool is judged and logged. `server` is what the client calls that server. */
export function guardedName(project: Project, tool: string, server: string | undefined): string {
  const fullName = (name: string): string => `mcp__${name}__${tool}`;
  const patterns = patternsOf(project);
  const isMatched = (name: string): boolean =>
    patterns.some((pattern) => pattern.startsWith("mcp__") && matchesPattern(pattern, name));
  if (server !== undefined) return isMatched(fullName(server)) ? fullName(server) : tool;
  const named = patterns.flatMap((pattern) => /^mcp__([^*]+?)(?:__|\*)/.exec(pattern)?.[1] ?? []);
  const servers = [...new Set(named)].filter((name) => isMatched(fullName(name)));
  if (servers.length > 1)
    throw new Error(`the rules have a ${tool} for the servers ${inWords(servers)}. Say which this is, with --name.`);
  const name = fullName(servers[0] ?? "server");
  return !patterns.includes(tool) && isMatched(name) ? name : tool;
}
