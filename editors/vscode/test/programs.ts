import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";

/** Finds the first of these programs that is on PATH. */
export function findProgram(...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find((file) => existsSync(file));
  assert.ok(found, `${names.join(" or ")} must be on PATH`);
  return found;
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
