import path from "node:path";
import * as vscode from "vscode";

export function isSame(a: vscode.Uri | undefined, b: vscode.Uri): boolean {
  return a?.toString() === b.toString();
}

export function fileName(uri: vscode.Uri): string {
  return path.posix.basename(uri.path);
}

export function editorsOf(uri: vscode.Uri): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter((editor) => isSame(editor.document.uri, uri));
}

export function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

/** The text tabs of a document, hidden ones too. Those in view come first. */
export function tabsOf(uri: vscode.Uri): vscode.Tab[] {
  const tabs = allTabs().filter(({ input }) => input instanceof vscode.TabInputText && isSame(input.uri, uri));
  return [...tabs.filter((tab) => tab.isActive), ...tabs.filter((tab) => !tab.isActive)];
}

/** Not `showTextDocument`, which keeps a document open, with its findings, for minutes after its tab is closed. */
export async function openTab(
  uri: vscode.Uri,
  options: vscode.TextDocumentShowOptions & { background?: boolean },
): Promise<void> {
  await vscode.commands.executeCommand("vscode.open", uri, options);
}

/** Goes to a place, in the tab that the document has already if there is one. */
export function reveal(uri: vscode.Uri, { line, character }: { line: number; character: number }): Promise<void> {
  const selection = new vscode.Range(line, character, line, character);
  const [tab] = tabsOf(uri);
  // A new preview tab would replace the one that the user came from.
  return openTab(uri, { selection, viewColumn: tab?.group.viewColumn, preview: tab?.isPreview ?? false });
}
