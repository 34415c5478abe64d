import * as vscode from "vscode";
import type { ActiveModule } from "./activeModule";
import type { RegisterMap, ViewMessage, ViewState } from "./registerMap";
import { describe, type Server } from "./server";
import { fileName, reveal } from "./tabs";

/** Hosts the register map. The page is fixed; what it shows reaches it only as messages. */
export class ResourcesView implements vscode.WebviewViewProvider {
  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly server: Server,
    private readonly active: ActiveModule,
  ) {}

  resolveWebviewView({ webview, onDidDispose }: vscode.WebviewView): void {
    const assets = vscode.Uri.joinPath(this.extensionUri, "dist");
    const send = () => webview.postMessage(this.state());
    const subscriptions = vscode.Disposable.from(
      this.active.onDidChange(send),
      webview.onDidReceiveMessage((message: ViewMessage) =>
        message.kind === "ready" ? send() : this.reveal(message.index),
      ),
    );
    onDidDispose(() => void subscriptions.dispose());
    webview.options = { enableScripts: true, localResourceRoots: [assets] };
    webview.html = page(webview, assets);
  }

  private state(): ViewState {
    const map = this.active.current?.map;
    if (map) {
      return { map, captions: captionsOf(map) };
    }
    const isRunning = this.server.state.kind === "running";
    return {
      excuse: isRunning ? "Open a .ll file or a compiled shader to see its registers." : describe(this.server.state),
    };
  }

  private async reveal(index: number): Promise<void> {
    const module = this.active.current;
    const start = module?.map.resources[index]?.range.start;
    if (module && start) {
      await reveal(module.uri, start);
    }
  }
}

function captionsOf({ part, rootSignature, notes = [] }: RegisterMap): string[] {
  return [
    ...(part?.name ? [`Part: ${part.name}`] : []),
    ...(rootSignature ? [`Root signature: ${fileName(vscode.Uri.parse(rootSignature))}`] : []),
    ...notes.map((note) => `Note: ${note}`),
  ];
}

function page(webview: vscode.Webview, assets: vscode.Uri): string {
  const address = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}`;
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <link rel="stylesheet" href="${address("resources.css")}">
  </head>
  <body><script src="${address("resources.js")}"></script></body>
</html>`;
}
