import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { it } from "node:test";
import { isAlive } from "../programs";
import type { Session } from "../session";
import { appears, eventually, vanishes } from "../workbench";

export function failures(session: Session): void {
  /** Writes a program that records its process ID, and makes it the server. */
  function serveWith(name: string, script: string): void {
    session.write(name, `#!/bin/sh\necho $$ > "$0.new" && mv "$0.new" "$0.pid"\n${script}\n`, 0o755);
    session.configure({ "dxil.server.path": `./${name}` });
  }

  const pidOf = (name: string) => Number(session.read(`${name}.pid`));

  it("says that it is missing in the preview and the Resources view too, and recovers", async () => {
    const { code } = session;
    await session.openWithPreview();
    await code.showResources();
    session.configure({ "dxil.server.path": "./absent/dxil-lsp" });
    await appears(code.notification('dxil.server.path is "./absent/dxil-lsp", which is not a program'));
    await appears(code.status("dxil-lsp is not running"));
    await appears(code.webview.getByText("dxil-lsp is not running"));
    await code.focusGroup(2, "blur.dxil.ll");
    await code.goTo(1, 1);
    await appears(code.right.line("OUT OF DATE: dxil-lsp is not running"));

    session.configure({});
    await vanishes(code.right.line("OUT OF DATE"));
    await code.focusGroup(1, "blur.ll");
    await session.moveRows(5);
    await session.previewHasRowsIn(5);
  });

  it("ends a program that never answers when the setting is cleared", async () => {
    const { code } = session;
    await session.open("blur.ll");
    serveWith("silent", "exec sleep 600");
    await appears(code.notification('has not answered in 10 seconds. dxil.server.path is "./silent"'));
    session.configure({});
    await appears(code.status("SM 6.6"));
    await eventually("the program has ended", () => !isAlive(pidOf("silent")));
  });

  it("quotes a program that fails at once", async () => {
    const { code } = session;
    await session.open("blur.ll");
    serveWith("failing", "echo no such command >&2; exit 3");
    await appears(code.notification('The server exited with code 3 after saying "no such command"'));
    assert.equal(await code.notification("").locator(".codicon-error").count(), 1);
  });

  it("keeps a preview current after a crash and after a restart", async () => {
    const { code } = session;
    serveWith("wrapped", `exec "${path.resolve("bin/dxil-lsp")}" "$@"`);
    await eventually("the script has started", () => existsSync(session.path("wrapped.pid")));
    await session.openWithPreview();
    const endings = [() => process.kill(pidOf("wrapped"), "SIGKILL"), () => code.run("DXIL: Restart Server")];
    for (const [i, end] of endings.entries()) {
      const old = pidOf("wrapped");
      await end();
      await eventually("another server runs", () => pidOf("wrapped") !== old && !isAlive(old));
      await session.moveRows(5 + i);
      await session.previewHasRowsIn(5 + i);
    }
  });

  it("names a wrong setting and its cure, and works meanwhile", async () => {
    const { code } = session;
    await session.open("blur.ll");
    session.configure({ "dxil.server.logFile": "absent/log", "dxil.shaderModel": 6.5 });
    await appears(code.notification('dxil.server.logFile is "absent/log", which cannot be written'));
    await appears(code.notification('dxil.shaderModel is 6.5, and is ignored: write "auto"'));
    await appears(code.status("SM 6.6"));
  });
}
