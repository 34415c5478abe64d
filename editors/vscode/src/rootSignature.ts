import * as vscode from "vscode";
import type { ActiveModule } from "./activeModule";
import { withoutIcons } from "./messages";
import { choiceFor, withChoice, withMacro, type RootChoices } from "./rootChoices";
import { settings, workspacePaths } from "./settings";

const likelyFiles = "**/*.{hlsl,hlsli,fx,fxh,rs,rootsig,rts,rts0}";
const maxListed = 5000;

/** A row of the list. It yields the new entry, or nothing if the user gives up. */
interface Option extends vscode.QuickPickItem {
  choose(): Promise<{ choice: string | undefined } | undefined>;
}

/** Sets the root signature of a file or folder from the Explorer, or else asks which is meant. */
export async function selectRootSignature(active: ActiveModule, clicked?: vscode.Uri): Promise<void> {
  const shaders = (clicked ?? (await pickShaders(active)))?.fsPath;
  if (!shaders) {
    return;
  }
  const paths = workspacePaths();
  const title = `Root signature for ${paths.spell(shaders)}`;
  const option = await vscode.window.showQuickPick(listOptions(choiceFor(ownChoices(), shaders, paths)), { title });
  const entry = await option?.choose();
  if (entry) {
    await settings().update("rootSignatures", withChoice(ownChoices(), shaders, entry.choice, paths), !hasWorkspace());
  }
}

function hasWorkspace(): boolean {
  return vscode.workspace.workspaceFolders !== undefined;
}

/** Not the merged value, or the user's own entries would be copied into the workspace's settings. */
function ownChoices(): RootChoices {
  const values = settings().inspect<RootChoices>("rootSignatures");
  return (hasWorkspace() ? values?.workspaceValue : values?.globalValue) ?? {};
}

async function pickShaders(active: ActiveModule): Promise<vscode.Uri | undefined> {
  const module = await active.refresh();
  const file = module && vscode.Uri.parse(module.map.file);
  if (file?.scheme !== "file") {
    throw new Error("Open a shader that is saved in a file, or use the menu of a file or folder in the Explorer.");
  }
  const scopes = [
    { label: "This file", uri: file },
    { label: "Its folder", uri: vscode.Uri.joinPath(file, "..") },
  ].map((scope) => ({ ...scope, description: withoutIcons(workspacePaths().spell(scope.uri.fsPath)) }));
  const scope = await vscode.window.showQuickPick(scopes, { title: "Select a root signature for" });
  return scope?.uri;
}

async function listOptions(current: string | undefined): Promise<Option[]> {
  const files = await vscode.workspace.findFiles(likelyFiles, undefined, maxListed);
  const names = files.map((file) => workspacePaths().spell(file.fsPath)).sort();
  const fixed = (label: string, choice: string | undefined): Option => ({
    label: withoutIcons(label),
    description: choice === current ? "current" : undefined,
    choose: () => Promise.resolve({ choice }),
  });
  return [
    { label: "Browse…", alwaysShow: true, choose: browse },
    ...(current
      ? [{ label: "Name the macro…", description: withoutIcons(current), choose: () => nameMacro(current) }]
      : []),
    fixed("As the folder above", undefined),
    fixed("Only an embedded one", ""),
    ...names.map((name) => fixed(name, name)),
  ];
}

async function browse(): Promise<{ choice: string } | undefined> {
  const files = await vscode.window.showOpenDialog({ title: "Root signature, as text or serialised" });
  return files?.[0] && { choice: workspacePaths().spell(files[0].fsPath) };
}

async function nameMacro(current: string): Promise<{ choice: string } | undefined> {
  const macro = await vscode.window.showInputBox({
    prompt: "The #define that holds the root signature, if the file has several",
    validateInput: (text) => (/^\w*$/.test(text) ? undefined : "Write only the macro's name."),
  });
  return macro === undefined ? undefined : { choice: withMacro(current, macro) };
}
