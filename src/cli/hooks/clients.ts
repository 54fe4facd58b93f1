import { InputError } from "../../node/input-error";
import { CLAUDE_CODE } from "./claude-code";
import type { Client } from "./client";
import { CODEX } from "./codex";
import { GEMINI } from "./gemini";
import { OPENCLAW } from "./openclaw";

export const CLIENTS = new Map<string, Client>([
  ["claude-code", CLAUDE_CODE],
  ["codex", CODEX],
  ["gemini", GEMINI],
  ["openclaw", OPENCLAW],
]);

export function clientNamed(name: string | undefined): Client {
  const client = CLIENTS.get(name ?? "");
  if (client) return client;
  const fault = name === undefined ? "name a client" : `${name} is not a client`;
  throw new InputError(`${fault}. The clients are ${[...CLIENTS.keys()].join(", ")}.`);
}
