import * as vscode from "vscode";
import type { ActiveModule } from "./activeModule";
import { editorsOf } from "./preview";
import type { ViewMessage, ViewState } from "./registerMap";

/** Hosts the register map. The page is fixed; what it shows reaches it only as messages. */
export class ResourcesView implements vscode.WebviewViewProvider {
  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly active: ActiveModule,
  ) {}

  resolveWebviewView({ webview, onDidDispose }: vscode.WebviewView): void {
    const assets = vscode.Uri.joinPath(this.extensionUri, "dist");
    const send = () => webview.postMessage({ map: this.active.current?.map } satisfies ViewState);
    const subscriptions = vscode.Disposable.from(
      this.active.onDidChange(send),
      webview.onDidReceiveMessage((message: ViewMessage) => (message.kind === "ready" ? send() : this.reveal(message.index))),
    );
    onDidDispose(() => void subscriptions.dispose());
    webview.options = { enableScripts: true, localResourceRoots: [assets] };
    webview.html = page(webview, assets);
  }

  private async reveal(index: number): Promise<void> {
    const module = this.active.current;
    const start = module?.map.resources[index]?.range.start;
    if (module && start) {
      const selection = new vscode.Range(start.line, start.character, start.line, start.character);
      await vscode.window.showTextDocument(module.uri, { selection, viewColumn: editorsOf(module.uri)[0]?.viewColumn });
    }
  }
}

function page(webview: vscode.Webview, assets: vscode.Uri): string {
  const address = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}">
    <link rel="stylesheet" href="${address("resources.css")}">
  </head>
  <body><script src="${address("resources.js")}"></script></body>
</html>`;
}
