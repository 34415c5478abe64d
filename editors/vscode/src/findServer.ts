import { accessSync, constants, statSync } from "node:fs";
import path from "node:path";
import type { Paths } from "./paths";

export interface Surroundings {
  extensionFolder: string;
  searchPath: string;
  paths: Paths;
}

/** Finds the program that `dxil.server.path` names, or else the packaged one. Throws a message for the user. */
export function findServer(setting: string, { extensionFolder, searchPath, paths }: Surroundings): string {
  const names = setting ? [setting] : [path.join(extensionFolder, "bin", "dxil-lsp"), "dxil-lsp"];
  const found = names.flatMap((name) => paths.programs(name, searchPath)).find(isProgram);
  if (found) {
    return found;
  }
  throw new Error(
    setting
      ? `dxil.server.path is "${setting}", which is not a program. Correct it, or clear it to use the packaged server.`
      : "The dxil-lsp server is neither in this extension nor on PATH. " +
          "Install the package for this platform, or set dxil.server.path.",
  );
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
