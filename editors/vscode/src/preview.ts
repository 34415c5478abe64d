import * as vscode from "vscode";
import { DidRenameFilesNotification } from "vscode-languageclient/node";
import {
  previewMovedNotification,
  schemes,
  serverCommands,
  showPreviewNotification,
  visiblePreviewsNotification,
} from "./protocol";
import type { Server } from "./server";
import { openTab, tabsOf } from "./tabs";

export function isPreview(document: vscode.TextDocument): boolean {
  return document.uri.scheme === schemes.preview;
}

export function visiblePreviews(): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter((editor) => isPreview(editor.document));
}

/** Lowers the part of a file that holds the position. The server answers with dxil/showPreview. */
export async function lower(source: vscode.Uri, position: vscode.Position): Promise<void> {
  await vscode.commands.executeCommand(serverCommands.lower, source.toString(), plain(position));
}

export async function lowerSelections({ document, selections }: vscode.TextEditor): Promise<void> {
  const ranges = selections.map(({ start, end }) => ({ start: plain(start), end: plain(end) }));
  await vscode.commands.executeCommand(serverCommands.lowerSelection, document.uri.toString(), ...ranges);
}

function plain({ line, character }: vscode.Position): object {
  return { line, character };
}

/** Opens and moves the tabs of previews, and tells the server what it cannot see. */
export function managePreviews(server: Server): vscode.Disposable {
  function reportVisible(): Promise<void> {
    const uris = visiblePreviews().map((editor) => editor.document.uri.toString());
    return server.notify(visiblePreviewsNotification, { uris });
  }

  async function reportSaveAs(saved: vscode.TextDocument): Promise<void> {
    const untitled = untitledOriginalOf(saved);
    if (untitled) {
      const files = [{ oldUri: untitled.uri.toString(), newUri: saved.uri.toString() }];
      await server.notify(DidRenameFilesNotification.type, { files });
    }
  }

  return vscode.Disposable.from(
    server.onDidCreateClient((client) => {
      client.onNotification(showPreviewNotification, ({ uri }) => show(vscode.Uri.parse(uri)));
      client.onNotification(previewMovedNotification, ({ from, to }) =>
        move(vscode.Uri.parse(from), vscode.Uri.parse(to)),
      );
    }),
    server.onDidChangeState(reportVisible),
    vscode.window.onDidChangeVisibleTextEditors(reportVisible),
    vscode.workspace.onDidSaveTextDocument(reportSaveAs),
  );
}

/** Gives a preview one tab, in a group where it does not cover its source. */
async function show(uri: vscode.Uri): Promise<void> {
  const active = vscode.window.activeTextEditor;
  const sourceColumn = active && !isPreview(active.document) ? active.viewColumn : undefined;
  const columns = [...tabsOf(uri).map((tab) => tab.group), ...visiblePreviews()].map((place) => place.viewColumn);
  const viewColumn = columns.find((column) => column !== sourceColumn) ?? vscode.ViewColumn.Beside;
  await bringForward(uri, viewColumn);
  const behindSource = tabsOf(uri).filter((tab) => tab.group.viewColumn === sourceColumn && !tab.isActive);
  await vscode.window.tabGroups.close(behindSource, true);
}

async function move(from: vscode.Uri, to: vscode.Uri): Promise<void> {
  for (const { group, isActive } of tabsOf(from)) {
    if (isActive) {
      await bringForward(to, group.viewColumn);
    } else {
      await openTab(to, { viewColumn: group.viewColumn, preview: false, background: true });
    }
  }
  await vscode.window.tabGroups.close(tabsOf(from), true);
}

/** Not `openTab`, which would make the preview's group the active one. */
async function bringForward(uri: vscode.Uri, viewColumn: vscode.ViewColumn): Promise<void> {
  await vscode.window.showTextDocument(uri, { viewColumn, preserveFocus: true, preview: false });
}

/** No event tells of "Save As". It shows as the save of a file with no tab yet, and the text of an untitled one. */
function untitledOriginalOf(saved: vscode.TextDocument): vscode.TextDocument | undefined {
  if (tabsOf(saved.uri).length > 0) {
    return undefined;
  }
  const words = (document: vscode.TextDocument) => document.getText().replace(/\s/g, ""); // saving may trim lines
  return vscode.workspace.textDocuments.find((document) => document.isUntitled && words(document) === words(saved));
}
