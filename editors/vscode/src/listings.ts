import * as vscode from "vscode";
import { escapeHtml, messageOf } from "./messages";
import { listingRequest } from "./protocol";
import type { Server } from "./server";
import { allTabs, isSame, openTab } from "./tabs";

export const containerEditor = "dxil.container";

/** Opens any compiled shader, whatever its name: a container, a PDB or a C header. */
export async function openListing(server: Server, file?: vscode.Uri): Promise<void> {
  const chosen = file ?? (await vscode.window.showOpenDialog({ title: "Open a Compiled Shader" }))?.[0];
  if (chosen) {
    await openTab(await listingOf(server, chosen), { preview: false });
  }
}

async function listingOf(server: Server, file: vscode.Uri): Promise<vscode.Uri> {
  const { uri } = await server.request(listingRequest, { uri: file.toString() });
  return vscode.Uri.parse(uri);
}

/**
 * Stands in for a container until its listing takes the tab, since only a text editor has hovers and the rest.
 * If there is no listing it says why, and tries again when the file or the server changes.
 */
export class ContainerEditor implements vscode.CustomReadonlyEditorProvider {
  constructor(private readonly server: Server) {}

  openCustomDocument(uri: vscode.Uri): vscode.CustomDocument {
    return { uri, dispose: () => undefined };
  }

  resolveCustomEditor({ uri }: vscode.CustomDocument, panel: vscode.WebviewPanel): void {
    let isOpen = true;
    const say = (text: string) => isOpen && (panel.webview.html = page(text));
    const attempt = () => this.giveWay(uri).catch((error: unknown) => say(messageOf(error)));
    const folder = vscode.workspace.createFileSystemWatcher(
      new vscode.RelativePattern(vscode.Uri.joinPath(uri, ".."), "*"),
    );
    const subscriptions = vscode.Disposable.from(
      folder,
      folder.onDidCreate((file) => isSame(file, uri) && attempt()),
      folder.onDidChange((file) => isSame(file, uri) && attempt()),
      this.server.onDidChangeState(({ kind }) => kind === "running" && attempt()),
    );
    panel.onDidDispose(() => {
      isOpen = false;
      subscriptions.dispose();
    });
    say("This is a compiled shader. Its listing opens in a tab of its own.");
    void attempt();
  }

  private async giveWay(file: vscode.Uri): Promise<void> {
    const listing = await listingOf(this.server, file);
    for (const { group, isPreview, isActive } of standInsOf(file)) {
      // One click in the Explorer gives a preview tab, and leaves the focus there.
      const preserveFocus = isPreview || !isActive;
      await openTab(listing, {
        viewColumn: group.viewColumn,
        preview: isPreview,
        preserveFocus,
        background: !isActive,
      });
    }
    await vscode.window.tabGroups.close(standInsOf(file), true);
  }
}

function standInsOf(file: vscode.Uri): vscode.Tab[] {
  return allTabs().filter(
    ({ input }) =>
      input instanceof vscode.TabInputCustom && input.viewType === containerEditor && isSame(input.uri, file),
  );
}

function page(text: string): string {
  return `<!DOCTYPE html>
<html lang="en">
  <head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="default-src 'none'"></head>
  <body><p>${escapeHtml(text)}</p></body>
</html>`;
}
