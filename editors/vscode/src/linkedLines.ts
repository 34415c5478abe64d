import * as vscode from "vscode";
import { editorsOf, isPreview } from "./preview";
import type { SourceMaps } from "./sourceMaps";

type Links = Map<vscode.TextEditor, number[]>;

/** Highlights, in a preview or its source, the lines that correspond to those selected in the other. */
export function linkLines(sourceMaps: SourceMaps): vscode.Disposable {
  const decoration = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("dxil.linkedLineBackground"),
    overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.rangeHighlightForeground"),
    overviewRulerLane: vscode.OverviewRulerLane.Full,
  });
  let latest = 0;

  async function update(): Promise<void> {
    const turn = ++latest;
    const active = vscode.window.activeTextEditor;
    const links = active && (await findLinks(active, sourceMaps));
    if (turn !== latest) {
      return;
    }
    for (const editor of vscode.window.visibleTextEditors) {
      const ranges = (links?.get(editor) ?? []).map((line) => new vscode.Range(line, 0, line, 0));
      editor.setDecorations(decoration, ranges);
      if (ranges[0] && !ranges.some((range) => editor.visibleRanges.some((visible) => visible.contains(range)))) {
        editor.revealRange(ranges[0], vscode.TextEditorRevealType.InCenter);
      }
    }
  }

  return vscode.Disposable.from(
    decoration,
    sourceMaps.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => textEditor === vscode.window.activeTextEditor && update()),
  );
}

async function findLinks(active: vscode.TextEditor, sourceMaps: SourceMaps): Promise<Links> {
  const isSelected = (line: number) => active.selections.some((selection) => covers(selection, line));
  const links: Links = new Map();
  for (const preview of vscode.window.visibleTextEditors.filter((editor) => isPreview(editor.document))) {
    const map = await sourceMaps.of(preview.document.uri);
    if (!map) {
      continue;
    }
    const sources = editorsOf(vscode.Uri.parse(map.source));
    if (preview === active) {
      const lines = new Set(map.lines.filter((source, line) => source >= 0 && isSelected(line)));
      sources.forEach((editor) => links.set(editor, [...lines]));
    } else if (sources.includes(active)) {
      const lines = map.lines.flatMap((source, line) => (isSelected(source) ? [line] : []));
      links.set(preview, lines);
    }
  }
  return links;
}

function covers({ start, end }: vscode.Range, line: number): boolean {
  // A selection of whole lines ends at the start of the next.
  const last = end.character === 0 && end.line > start.line ? end.line - 1 : end.line;
  return start.line <= line && line <= last;
}
