import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, describe, it } from "node:test";
import { findServer } from "../src/findServer";
import { Paths } from "../src/paths";
import { choiceFor, withChoice, withMacro } from "../src/rootChoices";

describe("finding the server", () => {
  const root = mkdtempSync(path.join(tmpdir(), "dxil-path-"));
  const [packaged, installed] = ["bin", "tools"].map((folder) => {
    mkdirSync(path.join(root, folder));
    const file = path.join(root, folder, "dxil-lsp");
    writeFileSync(file, "", { mode: 0o755 });
    return file;
  });
  const around = { extensionFolder: root, paths: new Paths(root), searchPath: path.join(root, "tools") };
  const unpackaged = { ...around, extensionFolder: path.join(root, "absent") };

  after(() => rmSync(root, { recursive: true }));

  it("prefers the packaged program to the one on PATH", () => {
    assert.equal(findServer("", around), packaged);
    assert.equal(findServer("", unpackaged), installed);
  });

  it("looks up a bare name on PATH, and a relative path in the workspace", () => {
    assert.equal(findServer("dxil-lsp", around), installed);
    assert.equal(findServer("./bin/dxil-lsp", around), packaged);
  });

  it("says what to do when there is none", () => {
    assert.throws(() => findServer("", { ...unpackaged, searchPath: "" }), /neither in this extension nor on PATH/);
    assert.throws(() => findServer("./tools", around), /"\.\/tools", which is not a program/);
  });
});

describe("paths on Windows", () => {
  // VS Code gives drive letters in lower case.
  const paths = new Paths("c:\\Game", path.win32, "C:\\Users\\Zoë");

  it("resolves settings", () => {
    assert.equal(paths.resolve("build/dxil.log"), "c:\\Game\\build\\dxil.log");
    assert.equal(paths.resolve("~\\dxil.log"), "C:\\Users\\Zoë\\dxil.log");
    assert.equal(paths.resolve("D:/logs/dxil.log"), "D:\\logs\\dxil.log");
    assert.equal(paths.resolve("\\\\farm\\logs\\dxil.log"), "\\\\farm\\logs\\dxil.log");
  });

  it("spells a file for the settings", () => {
    assert.equal(paths.spell("C:\\game\\My Shaders\\root.hlsl"), "My Shaders/root.hlsl");
    assert.equal(paths.spell("c:\\Game"), ".");
    for (const outside of ["c:\\Game2\\root.hlsl", "d:\\Game\\root.hlsl", "\\\\farm\\shaders\\root.hlsl"]) {
      assert.equal(paths.spell(outside), outside);
    }
  });

  it("looks for an .exe, and only in the absolute folders of PATH", () => {
    const found = paths.programs("dxil-lsp", "C:\\Program Files\\Go;.;bin");
    assert.deepEqual(found, ["C:\\Program Files\\Go\\dxil-lsp.exe", "C:\\Program Files\\Go\\dxil-lsp"]);
    assert.equal(paths.programs("tools\\dxil-lsp", "")[0], "c:\\Game\\tools\\dxil-lsp.exe");
  });

  it("replaces a root signature's entry however it is spelt", () => {
    const choices = { "C:/game/shaders/": "old.hlsl", ui: "" };
    assert.equal(choiceFor(choices, "c:\\Game\\Shaders", paths), "old.hlsl");
    assert.deepEqual(withChoice(choices, "c:\\Game\\Shaders", "new.hlsl", paths), { ui: "", Shaders: "new.hlsl" });
    assert.deepEqual(withChoice(choices, "c:\\Game\\Shaders", undefined, paths), { ui: "" });
  });
});

describe("paths on macOS", () => {
  const paths = new Paths("/Users/zoë/My Game", path.posix, "/Users/zoë");

  it("resolves and spells settings", () => {
    assert.equal(paths.resolve("~/Library/Logs/dxil.log"), "/Users/zoë/Library/Logs/dxil.log");
    assert.equal(paths.spell("/Users/zoë/My Game/..shaders/a\\b.hlsl"), "..shaders/a\\b.hlsl");
    assert.equal(paths.spell("/Volumes/Build/root.hlsl"), "/Volumes/Build/root.hlsl");
  });

  it("keeps paths absolute when no folder is open", () => {
    const folderless = new Paths(undefined, path.posix, "/Users/zoë");
    assert.equal(folderless.spell("/Users/zoë/root.hlsl"), "/Users/zoë/root.hlsl");
  });

  it("tells a macro from a # in a folder's name", () => {
    assert.equal(withMacro("C#/common.hlsl#Old", "New"), "C#/common.hlsl#New");
    assert.equal(withMacro("C#/common.hlsl#Old", ""), "C#/common.hlsl");
  });
});
