import * as vscode from "vscode";
import { isPreview, visiblePreviews } from "./preview";
import type { SourceMap } from "./protocol";
import type { SourceMaps } from "./sourceMaps";
import { editorsOf } from "./tabs";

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
      // The map may be newer than the text.
      const lines = (links?.get(editor) ?? [])
        .filter((line) => line < editor.document.lineCount)
        .map((line) => editor.document.lineAt(line));
      editor.setDecorations(
        decoration,
        lines.map((line) => line.range),
      );
      bringIntoView(editor, lines);
    }
  }

  return vscode.Disposable.from(
    decoration,
    sourceMaps.onDidChange(update),
    vscode.workspace.onDidChangeTextDocument(({ document }) => isPreview(document) && update()),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
    vscode.window.onDidChangeTextEditorSelection(
      ({ textEditor }) => textEditor === vscode.window.activeTextEditor && update(),
    ),
  );
}

/** Prefers indented lines, which are code, to a resource's row in the leading table or its record at the end. */
function bringIntoView(editor: vscode.TextEditor, lines: vscode.TextLine[]): void {
  const indented = lines.filter((line) => line.firstNonWhitespaceCharacterIndex > 0);
  const starts = (indented.length > 0 ? indented : lines).map((line) => line.range.start);
  const isInView = ({ line }: vscode.Position) =>
    editor.visibleRanges.some(({ start, end }) => start.line <= line && line <= end.line);
  if (starts[0] && !starts.some(isInView)) {
    editor.revealRange(new vscode.Range(starts[0], starts[0]), vscode.TextEditorRevealType.InCenter);
  }
}

async function findLinks(active: vscode.TextEditor, sourceMaps: SourceMaps): Promise<Links> {
  const isSelected = (first: number, last: number) => active.selections.some((range) => meets(range, first, last));
  const links: Links = new Map();
  for (const preview of visiblePreviews()) {
    const map = await sourceMaps.of(preview.document.uri);
    if (!map) {
      continue;
    }
    const origins = originsIn(map);
    const sources = editorsOf(vscode.Uri.parse(map.source));
    if (preview === active) {
      const lines = new Set(origins.filter(({ line }) => isSelected(line, line)).flatMap(sourceLinesOf));
      sources.forEach((editor) => links.set(editor, [...lines]));
    } else if (sources.includes(active)) {
      const lines = origins.filter(({ first, last }) => isSelected(first, last)).map(({ line }) => line);
      links.set(preview, lines);
    }
  }
  return links;
}

/** A line of a preview, and the lines of the statement that it was made from. */
interface Origin {
  line: number;
  first: number;
  last: number;
}

function originsIn({ lines, endLines }: SourceMap): Origin[] {
  return lines.map((first, line) => ({ line, first, last: endLines[line] ?? first })).filter(({ first }) => first >= 0);
}

function sourceLinesOf({ first, last }: Origin): number[] {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

function meets({ start, end }: vscode.Range, first: number, last: number): boolean {
  // A selection of whole lines ends at the start of the next.
  const lastSelected = end.character === 0 && end.line > start.line ? end.line - 1 : end.line;
  return start.line <= last && first <= lastSelected;
}
