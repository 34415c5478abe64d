import assert from "node:assert/strict";
import { readFileSync, renameSync } from "node:fs";
import { it } from "node:test";
import { picture } from "../pictures";
import type { Session } from "../session";
import { appears, eventually } from "../workbench";

export function containers(session: Session): void {
  async function openContainer(file: string): Promise<void> {
    await session.code.open(file, `${file}.ll`);
    await appears(session.code.status("SM 6.6"));
    await session.code.find("@dx.op.sample.f32(i32 60");
    await appears(session.code.active.line("coord0:"));
  }

  async function followLinkToHLSL(): Promise<void> {
    await session.code.followHoverLink("return Albedo.Sample(Linear, uv)", "lighting.hlsl:20");
    await session.code.focusReaches("lighting.hlsl");
    await appears(session.code.status("Ln 20, Col"));
  }

  it("opens as a read-only listing, whose hover leads to the HLSL, and that leads back", async () => {
    const { code } = session;
    await openContainer("lighting.cso");
    await code.tabsBecome("lighting.cso.ll");
    await code.page.keyboard.type("x");
    await appears(code.page.locator(".monaco-editor-overlaymessage", { hasText: "read-only" }));
    await code.page.keyboard.press("Escape");
    await code.showHover("return Albedo.Sample(Linear, uv)");
    await picture(code.page, "container", { around: [code.page.locator(".part.editor")] });

    await followLinkToHLSL();
    await appears(code.active.find("[data-mode-id=hlsl] .monaco-editor[data-uri$='/shaders/lighting.hlsl']"));
    await code.run("DXIL: Show Resource Accesses of This Line");
    await code.page
      .locator(".quick-input-list .monaco-list-row", { hasText: /sample Albedo t3/ })
      .dispatchEvent("click");
    await code.focusReaches("lighting.cso.ll");
    await code.followHoverLink("Texture2D<float4> Albedo", "line 118");
    await appears(code.status("Ln 118, Col"));
  });

  it("shows the embedded HLSL when the file is gone", async () => {
    const { code } = session;
    renameSync(session.path("lighting.hlsl"), session.path("lighting.away"));
    try {
      await openContainer("lighting.cso");
      await followLinkToHLSL();
      await appears(code.active.find("[data-mode-id=hlsl] .monaco-editor[data-uri^='dxil-source:']"));
      await code.run("DXIL: Show Resource Accesses of This Line");
      await appears(code.page.locator(".quick-input-list .monaco-list-row", { hasText: /sample Albedo t3/ }));
    } finally {
      renameSync(session.path("lighting.away"), session.path("lighting.hlsl"));
    }
  });

  it("says why a file cannot be read, and follows each rebuild", async () => {
    const { code } = session;
    session.write("build.cso", readFileSync(session.path("lighting.cso")).subarray(0, 100));
    await code.quickOpen("build.cso");
    await appears(code.webview.getByText(/^build\.cso: /));
    session.copy("lighting.cso", "build.cso");
    await code.tabsBecome("build.cso.ll");
    await appears(code.status("SM 6.6"));
    await code.showResources();
    await appears(code.webview.getByRole("button", { name: "t3 Albedo" }));
    session.copy("rebuilt.cso", "build.cso");
    await appears(code.webview.getByRole("button", { name: "t5 Albedo" }));
  });

  it("is checked against the root signature that is picked, with findings on their HLSL line", async () => {
    const { code } = session;
    session.copy("root.hlsl", "picked.hlsl");
    await openContainer("lighting.cso");
    await code.run("DXIL: Select Root Signature");
    await code.pick("This file");
    await code.pick("picked.hlsl");
    await code.showResources();
    await appears(code.webview.getByRole("button", { name: /Albedo.*parameter 1, offset 3/ }));
    const stored: unknown = JSON.parse(session.read(".vscode/settings.json"));
    assert.deepEqual(stored, { "dxil.rootSignatures": { "lighting.cso": "picked.hlsl" } });
    await picture(code.page, "root-signature", { around: [code.page.locator(".part.sidebar")], maxHeight: 420 });

    await session.openText("lighting.hlsl");
    session.write("picked.hlsl", session.read("root.hlsl").replace("= 4", "= 3"));
    await appears(code.active.find(".squiggly-error"));
    await session.moveTo("Albedo.Sample");
    await code.showHover("root-signature-mismatch");
  });

  it("takes a folder's root signature and two files to compare from the Explorer", async () => {
    const { code } = session;
    session.copy("lighting.cso", "built/old.cso");
    await code.open("built/old.cso", "built/old.cso.ll");
    await appears(code.status("SM 6.6"));
    await code.showExplorer();
    await code.chooseInMenu(code.explorerRow("built"), "Select Root Signature");
    await code.pick("root.hlsl");
    await eventually("the choice is stored", () =>
      session.read(".vscode/settings.json").includes('"built": "root.hlsl"'),
    );

    await code.explorerRow("lighting.cso").click();
    await code.tabsBecome("old.cso.ll", "lighting.cso.ll");
    await code.explorerRow("rebuilt.cso").click({ modifiers: ["Control"] });
    await code.chooseInMenu(code.explorerRow("rebuilt.cso"), "Compare Shader Bindings");
    await appears(code.active.line("Old: lighting.cso"));
    await appears(code.active.line("moved Albedo: t3,space0 -> t5,space0"));
  });
}
