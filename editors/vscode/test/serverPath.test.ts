import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, describe, it } from "node:test";
import { findServer } from "../src/serverPath";

describe("finding the server", () => {
  const root = mkdtempSync(path.join(tmpdir(), "dxil-path-"));
  const [packaged, installed] = ["bin", "tools"].map((folder) => {
    mkdirSync(path.join(root, folder));
    const file = path.join(root, folder, "dxil-lsp");
    writeFileSync(file, "", { mode: 0o755 });
    return file;
  });
  const around = { extensionFolder: root, workspaceFolder: root, searchPath: path.join(root, "tools") };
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
