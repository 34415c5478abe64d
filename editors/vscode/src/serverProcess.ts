import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from "node:child_process";
import { createInterface } from "node:readline";

const isWindows = process.platform === "win32";
const longestQuote = 200;

/** A program that should be a server, but may hang, fail or be a script that starts others. */
export class ServerProcess {
  readonly child: ChildProcessWithoutNullStreams;

  /** Resolves to how it ended, such as `exited with code 2 after saying "no such flag"`. */
  readonly ended: Promise<string>;

  private hasEnded = false;

  constructor(program: string, args: string[], log: (line: string) => void) {
    // In a group of its own, so that all that a script has started can be ended.
    this.child = spawn(program, args, { detached: !isWindows, windowsHide: true });
    let firstWords = "";
    createInterface(this.child.stderr).on("line", (line) => {
      firstWords ||= line.trim().slice(0, longestQuote);
      log(line);
    });
    this.child.stdin.on("error", (error) => log(error.message));
    this.child.once("exit", () => this.kill()); // what it leaves behind would keep the pipes open
    this.ended = new Promise((resolve) => {
      this.child.once("error", (error) => resolve(`could not be started (${error.message})`));
      this.child.once("close", (code, signal) => {
        const how = signal ? `was ended by ${signal}` : `exited with code ${code ?? 0}`;
        resolve(firstWords ? `${how} after saying "${firstWords}"` : how);
      });
    });
  }

  kill(): void {
    const { pid, exitCode } = this.child;
    if (pid === undefined || this.hasEnded) {
      return;
    }
    this.hasEnded = true;
    if (!isWindows) {
      killGroup(pid);
    } else if (exitCode === null) {
      spawnSync("taskkill", ["/T", "/F", "/PID", `${pid}`], { windowsHide: true });
    }
  }
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // Nothing is left of the group.
  }
}
