// Node has no flock, so a lock is a folder. Whoever wants it puts a claim there, and holds it if no other claim is there.
// Every claim has a name of its own, so removing a dead process's claim can never remove a live one.
import { closeSync, mkdirSync, openSync, readdirSync, rmdirSync, statSync, unlinkSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { fingerprint } from "../model/short-text";
import { InputError } from "./input-error";

/** An older claim is abandoned: its process id may have been used again, or belong to another machine. */
const LONGEST_HOLD_MS = 20_000;
/** Less than any client gives a hook, since some let the call run when a hook times out. */
const LONGEST_WAIT_MS = 45_000;
const LONGEST_PAUSE_MS = 100;

/** Undefined if another process's step made this one fail with one of `codes`. */
function racing<T>(codes: readonly string[], step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (codes.includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** The live claims in the folder besides `own`. Abandoned ones are removed. */
function rivalsIn(folder: string, own: string): string[] {
  const [ownHost] = own.split(".");
  return (racing(["ENOENT"], () => readdirSync(folder)) ?? []).filter((claim) => {
    if (claim === own) return false;
    const [host, pid] = claim.split(".");
    const made = statSync(join(folder, claim), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - made < LONGEST_HOLD_MS && (host !== ownHost || isRunning(Number(pid)))) return true;
    racing(["ENOENT"], () => unlinkSync(join(folder, claim)));
    return false;
  });
}

function withdraw(folder: string, claim: string): void {
  racing(["ENOENT"], () => unlinkSync(join(folder, claim)));
  racing(["ENOENT", "ENOTEMPTY", "EEXIST", "EBUSY"], () => rmdirSync(folder));
}

function take(folder: string, claim: string): boolean {
  racing(["EEXIST"], () => mkdirSync(folder, { mode: 0o700 }));
  const file = racing(["ENOENT"], () => openSync(join(folder, claim), "w", 0o600));
  if (file === undefined) return false;
  closeSync(file);
  if (rivalsIn(folder, claim).length === 0) return true;
  withdraw(folder, claim);
  return false;
}

/** Does `work` while no other caller, in any process, holds the lock on `path`. A holder that dies blocks nobody. */
export async function withFileLock<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  const folder = `${path}.lock`;
  const claim = `${fingerprint(hostname())}.${process.pid}.${Math.random().toString(36).slice(2)}`;
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (let tries = 0; (tries > 0 && rivalsIn(folder, claim).length > 0) || !take(folder, claim); tries++) {
    if (Date.now() > deadline) throw new InputError(`${path} is still locked by another process`);
    await new Promise((resume) => setTimeout(resume, Math.random() * Math.min(LONGEST_PAUSE_MS, 4 * (tries + 1))));
  }
  try {
    return await work();
  } finally {
    withdraw(folder, claim);
  }
}
