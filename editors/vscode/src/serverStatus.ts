import * as vscode from "vscode";
import { withoutLinks } from "./messages";
import { describe, type Server } from "./server";

/** Tells the user when the server fails, and keeps that in the status bar until it runs again. */
export function showServerStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("dxil.server", vscode.StatusBarAlignment.Right, 101);
  item.name = "DXIL Server";
  item.command = "dxil.restartServer";
  const subscription = server.onDidChangeState((state) => {
    if (state.kind === "running") {
      item.hide();
      return;
    }
    const isDown = state.kind === "down";
    item.text = isDown ? "$(error) dxil-lsp is not running" : "$(loading~spin) dxil-lsp is starting";
    item.backgroundColor = isDown ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    item.tooltip = `${describe(state)}\nClick to restart it.`;
    item.show();
    if (isDown) {
      void offerCures(state.reason);
    }
  });
  return vscode.Disposable.from(item, subscription);
}

async function offerCures(reason: string): Promise<void> {
  const cures = [
    { title: "Open Settings", command: "workbench.action.openSettings", args: ["dxil.server"] },
    { title: "Show Output", command: "dxil.showOutput", args: [] },
    { title: "Restart", command: "dxil.restartServer", args: [] },
  ];
  const cure = await vscode.window.showErrorMessage(withoutLinks(reason), ...cures);
  if (cure) {
    await vscode.commands.executeCommand(cure.command, ...cure.args);
  }
}
