import * as vscode from "vscode";
import { ActiveModule } from "./activeModule";
import { linkLines } from "./linkedLines";
import { isPreview, lower } from "./preview";
import { ResourcesView } from "./resourcesView";
import { Server } from "./server";
import { selectShaderModel, showShaderModel } from "./shaderModel";
import { SourceMaps } from "./sourceMaps";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("DXIL", { log: true });
  const server = new Server(context.extensionPath, output);
  const sourceMaps = new SourceMaps(server);
  const active = new ActiveModule(server, sourceMaps);

  async function lowerActive(selection?: vscode.Range): Promise<void> {
    const module = await active.refresh();
    if (module?.map.canLower) {
      await lower(module.uri, selection);
    } else {
      void vscode.window.showInformationMessage("Only LLVM IR for DirectX can be lowered to DXIL.");
    }
  }

  context.subscriptions.push(
    output,
    sourceMaps,
    active,
    linkLines(sourceMaps),
    showShaderModel(active),
    publishContextKeys(active),
    vscode.window.registerWebviewViewProvider("dxil.resources", new ResourcesView(context.extensionUri, active)),
    vscode.commands.registerCommand("dxil.openPreview", () => lowerActive()),
    vscode.commands.registerCommand("dxil.openSelectionPreview", () => lowerActive(sourceSelection())),
    vscode.commands.registerCommand("dxil.selectShaderModel", selectShaderModel),
    vscode.commands.registerCommand("dxil.restartServer", () => server.restart()),
    vscode.commands.registerCommand("dxil.showOutput", () => output.show()),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration("dxil.server")) {
        await server.restart();
      } else if (event.affectsConfiguration("dxil")) {
        await server.sendSettings();
      }
    }),
  );
  running = server;
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

function sourceSelection(): vscode.Range | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && !isPreview(editor.document) ? editor.selection : undefined;
}

/** Sets what the `when` clauses of package.json test. */
function publishContextKeys(active: ActiveModule): vscode.Disposable {
  return active.onDidChange((module) => {
    void vscode.commands.executeCommand("setContext", "dxil.canLower", module?.map.canLower ?? false);
    // Never unset, or the side bar would close whenever another file is shown.
    if (module?.map.resources.length) {
      void vscode.commands.executeCommand("setContext", "dxil.hasSeenResources", true);
    }
  });
}
