import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { findProgram } from "./programs";

const quietSettings = {
  "chat.disableAIFeatures": true,
  "editor.cursorBlinking": "solid",
  "editor.fontSize": 13,
  "editor.lightbulb.enabled": "off",
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "breadcrumbs.enabled": false,
  "files.autoSave": "off",
  "merge-conflict.codeLens.enabled": false, // a provider that registers late closes the hover
  "remote.autoForwardPorts": false, // or other programs on the machine raise notifications
  "telemetry.telemetryLevel": "off",
  "workbench.colorTheme": "Dark Modern",
  "workbench.editor.enablePreview": false,
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** code-server on loopback, with a profile and a workspace of its own in a temporary folder. */
export class CodeServer {
  private readonly home = mkdtempSync(path.join(tmpdir(), "dxil-vscode-"));
  private readonly profile = [
    "--user-data-dir",
    path.join(this.home, "data"),
    "--extensions-dir",
    path.join(this.home, "extensions"),
  ];
  private readonly env = {
    ...process.env,
    // code-server runs the first node on PATH, and its extension host fails on an older one than it comes with.
    PATH: [path.dirname(findProgram("code-server")), process.env.PATH].join(path.delimiter),
    EXTENSIONS_GALLERY: "{}",
    XDG_CONFIG_HOME: this.home,
    XDG_DATA_HOME: this.home,
  };
  private child: ReturnType<typeof spawn> | undefined;

  readonly workspace = path.join(this.home, "shaders");

  constructor() {
    mkdirSync(path.join(this.workspace, ".vscode"), { recursive: true });
    mkdirSync(path.join(this.home, "data", "User"), { recursive: true });
    writeFileSync(path.join(this.home, "data", "User", "settings.json"), JSON.stringify(quietSettings));
    writeFileSync(path.join(this.workspace, ".vscode", "settings.json"), "{}");
  }

  install(vsix: string): void {
    execFileSync("code-server", [...this.profile, "--install-extension", path.resolve(vsix)], { env: this.env });
  }

  /** Returns the address of the workspace. */
  async start(): Promise<string> {
    const flags = [
      "--bind-addr",
      "127.0.0.1:0",
      "--auth",
      "none",
      "--disable-telemetry",
      "--disable-update-check",
      "--disable-workspace-trust",
    ];
    // In a group of its own, since extension hosts and language servers outlive their parent.
    const child = spawn("code-server", [...this.profile, ...flags], { env: this.env, detached: true });
    this.child = child;
    process.once("exit", () => this.kill());
    for (const signal of ["SIGINT", "SIGTERM"]) {
      process.once(signal, () => process.exit(1));
    }
    return new Promise((resolve, reject) => {
      let log = "";
      const read = (chunk: Buffer) => {
        log += chunk.toString();
        const address = /HTTP server listening on (\S+)\s/.exec(log)?.[1];
        if (address) {
          resolve(`${address}?folder=${encodeURIComponent(this.workspace)}`);
        }
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.on("error", reject);
      child.on("exit", () => reject(new Error(`code-server ended early:\n${log}`)));
    });
  }

  async stop(): Promise<void> {
    const ended = this.child?.exitCode === null && once(this.child, "exit");
    this.kill();
    await ended;
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  private kill(): void {
    const group = this.child?.pid;
    this.child = undefined;
    try {
      if (group) {
        process.kill(-group, "SIGKILL");
      }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ESRCH") {
        throw error;
      }
    }
  }
}
