import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { it } from "node:test";
import type { Session } from "../session";
import { appears, eventually } from "../workbench";

export function previewLifetime(session: Session): void {
  it("drops discarded edits when its source is closed, and says so when that is deleted", async () => {
    const { code } = session;
    session.copy("blur.ll", "brief.ll");
    await session.openWithPreview("brief.ll");
    await session.moveRows(5);
    await session.previewHasRowsIn(5);
    await code.run("View: Revert and Close Editor");
    await session.previewHasRowsIn(2);
    await code.goTo(1, 1);
    await appears(code.active.line("brief.ll is closed. This is made from the file on disk."));

    await session.open("brief.ll");
    await code.run("DXIL: Lower to DXIL");
    await appears(code.right.shows("brief.dxil.ll"));
    await code.tabsBecome("brief.ll", "brief.dxil.ll");

    await code.run("View: Revert and Close Editor");
    rmSync(session.path("brief.ll"));
    await appears(code.active.line("Nothing to show: there is no file"));
  });

  it("follows a rename", async () => {
    const { code } = session;
    session.copy("blur.ll", "first.ll");
    await session.openWithPreview("first.ll");
    await code.showExplorer();
    await code.chooseInMenu(code.explorerRow("first.ll"), "Rename");
    await code.page.locator(".explorer-folders-view input").fill("second.ll");
    await code.page.keyboard.press("Enter");
    await code.tabsBecome("second.ll", "second.dxil.ll");

    await code.focusGroup(1, "second.ll");
    await session.open("second.ll");
    await session.moveRows(5);
    await session.previewHasRowsIn(5);
  });

  it("follows an untitled file when it is saved", async () => {
    const { code } = session;
    await session.open("blur.ll");
    await code.page.keyboard.press("Control+a");
    await code.page.keyboard.press("Control+c");
    await code.run("File: New Untitled Text File");
    await appears(code.active.find(".monaco-editor.focused[data-uri^='untitled:']"));
    await code.page.keyboard.press("Control+v");
    await code.run("Change Language Mode");
    await code.pick("DXIL / LLVM IR");
    await appears(code.active.find(".codelens-decoration a"));
    await code.left.root.getByRole("button", { name: "Lower to DXIL" }).click();
    await appears(code.right.find(".tab", "Untitled-1.dxil.ll"));

    await code.run("File: Save As...");
    await appears(code.page.locator(".quick-input-list .monaco-list-row", { hasText: "faults.ll" }));
    await code.page.locator(".quick-input-box input").fill(session.path("saved.ll"));
    await code.page.keyboard.press("Enter");
    await code.tabsBecome("blur.ll", "saved.ll", "saved.dxil.ll");
    await session.open("saved.ll");
    await session.moveRows(5);
    await session.previewHasRowsIn(5);
  });

  it("is told from that of another file of the same name", async () => {
    const { code } = session;
    for (const folder of ["debug", "release"]) {
      session.copy("blur.ll", `${folder}/twin.ll`);
      await session.openWithPreview(`${folder}/twin.ll`);
    }
    await appears(code.right.find(".tab .label-description", "debug"));
    await appears(code.right.find(".tab .label-description", "release"));
  });

  it("is not lowered while it is hidden", async () => {
    const { code } = session;
    const lowerings = () => session.read("hidden.log").match(/textDocumentContent|sourceMap/g)?.length ?? 0;
    session.configure({ "dxil.server.logFile": "hidden.log" });
    await eventually("the server logs", () => existsSync(session.path("hidden.log")));
    await session.openWithPreview();
    await code.focusGroup(2, "blur.dxil.ll");
    await session.open("faults.ll");
    await code.focusGroup(1, "blur.ll");
    await session.open("blur.ll");

    const before = lowerings();
    for (const space of [5, 7]) {
      await session.moveRows(space);
      await appears(code.left.line(`u3,space${space}`));
    }
    assert.equal(lowerings(), before);
    await code.right.find(".tab", "blur.dxil.ll").click();
    await session.previewHasRowsIn(7);
  });

  it("comes back with a listing after the window is reloaded", async () => {
    const { code } = session;
    await code.open("lighting.cso", "lighting.cso.ll");
    await session.openWithPreview();
    await code.reload();
    await session.previewHasRowsIn(2);
    await code.focusGroup(1, "blur.ll");
    await session.moveRows(5);
    await session.previewHasRowsIn(5);
    await code.left.find(".tab", "lighting.cso.ll").click();
    await appears(code.left.line("Input signature"));
  });
}
