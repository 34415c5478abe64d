import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

export interface Surroundings {
  extensionFolder: string;
  workspaceFolder: string | undefined;
  searchPath: string;
}

const suffix = process.platform === "win32" ? ".exe" : "";

/** Finds the program that `dxil.server.path` names, or else the packaged one. Throws a message for the user. */
export function findServer(setting: string, around: Surroundings): string {
  const candidates = setting
    ? candidatesFor(setting, around)
    : [path.join(around.extensionFolder, "bin", "dxil-lsp"), ...candidatesFor("dxil-lsp", around)];
  const found = candidates.flatMap((file) => [file, file + suffix]).find(isProgram);
  if (found) {
    return found;
  }
  throw new Error(
    setting
      ? `dxil.server.path is "${setting}", which is not a program. Correct it, or clear it to use the packaged server.`
      : "The dxil-lsp server is neither in this extension nor on PATH. Install the package for this platform, or set dxil.server.path.",
  );
}

function candidatesFor(name: string, around: Surroundings): string[] {
  if (path.basename(name) !== name) {
    return [resolvePath(name, around.workspaceFolder)];
  }
  // A relative entry would let the opened folder supply the program.
  const folders = around.searchPath.split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.join(folder, name));
}

/** Makes a path from the settings absolute. */
export function resolvePath(setting: string, workspaceFolder: string | undefined): string {
  return path.resolve(workspaceFolder ?? homedir(), setting.replace(/^~(?=[/\\])/, homedir));
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
