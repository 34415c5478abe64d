import * as vscode from "vscode";
import { TextDocumentContentRequest, type LanguageClient } from "vscode-languageclient/node";
import { previewScheme, serverCommands } from "./protocol";

export function isPreview(document: vscode.TextDocument): boolean {
  return document.uri.scheme === previewScheme;
}

export function editorsOf(uri: vscode.Uri): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter((editor) => editor.document.uri.toString() === uri.toString());
}

/** The server answers with dxil/showPreview, as it does for the code action. */
export async function lower(source: vscode.Uri, selection?: vscode.Range): Promise<void> {
  if (selection) {
    const [start, end] = [selection.start, selection.end].map(({ line, character }) => ({ line, character }));
    await vscode.commands.executeCommand(serverCommands.lowerSelection, source.toString(), { start, end });
  } else {
    await vscode.commands.executeCommand(serverCommands.lower, source.toString());
  }
}

export async function showPreview(uri: vscode.Uri): Promise<void> {
  const shown = editorsOf(uri)[0] ?? vscode.window.visibleTextEditors.find((editor) => isPreview(editor.document));
  const viewColumn = shown?.viewColumn ?? vscode.ViewColumn.Beside;
  await vscode.window.showTextDocument(uri, { viewColumn, preserveFocus: true, preview: false });
}

/** A new server keeps a preview up to date only once it has been asked for it. */
export function reloadPreviews(client: LanguageClient): void {
  for (const provider of client.getFeature(TextDocumentContentRequest.method)?.getProviders() ?? []) {
    for (const document of vscode.workspace.textDocuments.filter(isPreview)) {
      provider.onDidChangeEmitter.fire(document.uri);
    }
  }
}
