import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { causeOf } from "./served-folder";

/** A way from the page to the user's disk. Internal to the page and the command of one version. */
export interface Routes {
  pattern: RegExp;
  answer(request: IncomingMessage, response: ServerResponse): Promise<void>;
}

export function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${message}\n`);
}

export function sendJson(response: ServerResponse, value: unknown): void {
  response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(value));
}

/** Digests are of one length, so the time taken tells nothing of the token. */
const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Answers only our own page, and only with this run's token. */
export async function guarded(
  routes: Routes,
  token: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { origin, host, authorization = "" } = request.headers;
  response.setHeader("Cache-Control", "no-store");
  try {
    if (origin !== undefined && origin !== `http://${host}`) refuse(response, 403, "another site may not ask");
    else if (!timingSafeEqual(digest(authorization), digest(`Bearer ${token}`)))
      refuse(response, 401, "the token is not this run's");
    else await routes.answer(request, response);
  } catch (error) {
    // A tab that closes halfway through a request leaves nobody to tell, and half an answer cannot be taken back.
    if (request.socket?.destroyed || response.headersSent) response.destroy();
    else refuse(response, 422, causeOf(error));
  }
}
