import { appendFileSync } from "node:fs";
import * as vscode from "vscode";
import { findServer } from "./findServer";
import { messageOf, withoutLinks } from "./messages";
import { Paths } from "./paths";

export function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("dxil");
}

/** Relative paths count from the first folder, as they do for the server. */
export function workspacePaths(): Paths {
  return new Paths(vscode.workspace.workspaceFolders?.[0]?.uri.fsPath);
}

export interface CommandLine {
  program: string;
  args: string[];
  /** What to tell the user if the program turns out to be no server. */
  advice: string;
}

/** Throws a message for the user. */
export function serverCommandLine(extensionFolder: string): CommandLine {
  const chosen = pathSetting("server.path");
  const program = findServer(chosen, { extensionFolder, searchPath: process.env.PATH ?? "", paths: workspacePaths() });
  const advice = chosen
    ? `dxil.server.path is "${chosen}". Correct it, or clear it to use the packaged server.`
    : 'Run "DXIL: Restart Server" to try again.';
  return { program, args: ["serve", ...logArguments()], advice };
}

function pathSetting(name: string): string {
  const value = settings().get<unknown>(name) ?? "";
  if (typeof value !== "string") {
    throw new Error(`dxil.${name} is ${JSON.stringify(value)}. Write a path in quotes, or clear it.`);
  }
  return value;
}

/** A log that cannot be written is no reason to go without the server. */
function logArguments(): string[] {
  const setting = pathSetting("server.logFile");
  if (!setting) {
    return [];
  }
  const file = workspacePaths().resolve(setting);
  try {
    appendFileSync(file, "");
    return ["--log-file", file];
  } catch (error) {
    const fault = `dxil.server.logFile is "${setting}", which cannot be written, so there is no log.`;
    void vscode.window.showWarningMessage(withoutLinks(`${fault} Correct it or clear it. (${messageOf(error)})`));
    return [];
  }
}
