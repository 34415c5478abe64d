import { homedir } from "node:os";
import path from "node:path";

/** Converts between paths as the settings spell them and files, by the rules of one platform. */
export class Paths {
  constructor(
    private readonly workspaceFolder: string | undefined,
    readonly rules = path,
    private readonly home = homedir(),
  ) {}

  resolve(setting: string): string {
    const expanded = setting.replace(/^~(?=[/\\])/, () => this.home);
    return this.rules.resolve(this.workspaceFolder ?? this.home, expanded);
  }

  /** Relative and with forward slashes if the file is in the workspace, so that a team can share the setting. */
  spell(file: string): string {
    if (this.workspaceFolder === undefined) {
      return file;
    }
    const relative = this.rules.relative(this.workspaceFolder, file);
    const steps = relative.split(this.rules.sep);
    const isOutside = steps[0] === ".." || this.rules.isAbsolute(relative);
    return isOutside ? file : steps.join("/") || ".";
  }

  /** Whether a setting is one of the spellings of a file. */
  names(setting: string, file: string): boolean {
    return this.rules.relative(this.resolve(setting), file) === "";
  }

  /** The files that a program's name may stand for, in order. */
  programs(name: string, searchPath: string): string[] {
    const { rules } = this;
    // A relative entry would let the opened folder supply the program.
    const folders = searchPath.split(rules.delimiter).filter((folder) => rules.isAbsolute(folder));
    const isBare = rules.basename(name) === name;
    const files = isBare ? folders.map((folder) => rules.join(folder, name)) : [this.resolve(name)];
    return rules === path.win32 ? files.flatMap((file) => [`${file}.exe`, file]) : files;
  }
}
