import * as vscode from "vscode";
import type { ActiveModule } from "./activeModule";
import type { RegisterMap } from "./registerMap";
import { settings } from "./settings";

const models = ["6.0", "6.1", "6.2", "6.3", "6.4", "6.5", "6.6", "6.7", "6.8", "6.9"];

function setting(): string {
  return settings().get("shaderModel", "auto");
}

/** Shows the shader model that a listing states, or that a module would be lowered for. */
export function showShaderModel(active: ActiveModule): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("dxil.shaderModel", vscode.StatusBarAlignment.Right, 100);
  item.name = "DXIL Shader Model";
  const subscription = active.onDidChange((module) => {
    const map = module?.map;
    if (!map || (!map.canLower && map.resources.length === 0)) {
      item.hide();
      return;
    }
    const model = `SM ${map.shaderModel}${map.canLower && setting() === "auto" ? " (auto)" : ""}`;
    const purpose = map.canLower ? "Select the shader model of the DXIL preview" : "The shader model of this listing";
    const assumption = assumptionOf(map);
    item.text = assumption ? `${model} · ${assumption.label}` : model;
    item.tooltip = assumption ? `${assumption.explanation}\n${purpose}` : purpose;
    item.command = map.canLower ? "dxil.selectShaderModel" : undefined;
    item.show();
  });
  return vscode.Disposable.from(item, subscription);
}

function assumptionOf({ assumedTriple, noTriple }: RegisterMap): { label: string; explanation: string } | undefined {
  if (assumedTriple) {
    return {
      label: "triple from RUN line",
      explanation: `The module states no triple. Its RUN line gives ${assumedTriple}.`,
    };
  }
  return noTriple
    ? { label: "triple assumed", explanation: "The module states no triple, so one is assumed." }
    : undefined;
}

export async function selectShaderModel(): Promise<void> {
  const items = ["auto", ...models].map((label) => ({
    label,
    description: [label === "auto" && "the module's own, or 6.6", label === setting() && "current"]
      .filter(Boolean)
      .join(" · "),
  }));
  const choice = await vscode.window.showQuickPick(items, { placeHolder: "Shader model of the DXIL preview" });
  if (choice) {
    // A workspace's value would hide a new one in the user's settings.
    const isInWorkspace = settings().inspect("shaderModel")?.workspaceValue !== undefined;
    const target = isInWorkspace ? vscode.ConfigurationTarget.Workspace : vscode.ConfigurationTarget.Global;
    await settings().update("shaderModel", choice.label, target);
  }
}
