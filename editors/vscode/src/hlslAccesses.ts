import * as vscode from "vscode";
import { withoutIcons } from "./messages";
import { accessesOfLineRequest } from "./protocol";
import type { Server } from "./server";
import { fileName, reveal } from "./tabs";

/** Lists what the cursor's line of HLSL does to resources in the open shaders, and goes to the one chosen. */
export async function showAccessesOfLine(server: Server): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) {
    return;
  }
  const position = { line: editor.selection.active.line, character: 0 };
  const accesses = await server.request(accessesOfLineRequest, { uri: editor.document.uri.toString(), position });
  if (accesses.length === 0) {
    void vscode.window.showInformationMessage(
      "No open shader has an access from this line. Open one that was compiled from this file with debug info (-Zi).",
    );
    return;
  }
  const items = accesses.map(({ uri, range: { start }, text }) => {
    const shader = vscode.Uri.parse(uri);
    return {
      label: withoutIcons(text),
      description: withoutIcons(`${fileName(shader)}:${start.line + 1}`),
      shader,
      start,
    };
  });
  const title = `Resource accesses of line ${position.line + 1}`;
  const choice = await vscode.window.showQuickPick(items, { title, matchOnDescription: true });
  if (choice) {
    await reveal(choice.shader, choice.start);
  }
}
