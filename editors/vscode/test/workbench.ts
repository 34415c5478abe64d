import assert from "node:assert/strict";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium, type Browser, type FrameLocator, type Locator, type Page } from "playwright-core";
import { findProgram } from "./programs";

const patience = 45_000;

export function launchChromium(): Promise<Browser> {
  const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-lcd-text",
  ];
  return chromium.launch({ executablePath, args });
}

export const appears = (locator: Locator) => locator.first().waitFor({ state: "attached" });
export const vanishes = (locator: Locator) => locator.first().waitFor({ state: "detached" });

/** For what the page does not show. */
export async function eventually(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = Date.now() + patience;
  while (!(await holds())) {
    assert.ok(Date.now() < deadline, `timed out waiting until ${what}`);
    await setTimeout(50);
  }
}

/** Matches text as the editor draws it, where a space is U+00A0. */
export function drawn(text: string): RegExp {
  return new RegExp(text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll(" ", "\\s+"));
}

/** One editor group. Only the lines in view are in the page. */
export class Pane {
  constructor(readonly root: Locator) {}

  find(selector: string, text?: string): Locator {
    return this.root.locator(selector, text ? { hasText: drawn(text) } : {});
  }

  line(text: string): Locator {
    return this.find(".view-line", text);
  }

  /** The editor of a file, or of a document that is derived from one. */
  shows(file: string): Locator {
    return this.find(`.monaco-editor:is([data-uri$="/${file}"], [data-uri*="/${file}?"])`);
  }

  /** Waits until a line that holds the text is highlighted as the counterpart of the cursor's. */
  async linksTo(text: string): Promise<void> {
    const editor = await this.root.elementHandle();
    await this.root.page().waitForFunction(
      ({ editor, pattern }) => {
        const top = (node: Element) => node.getBoundingClientRect().top;
        const marks = [...editor.querySelectorAll(".view-overlays [class*=TextEditorDecorationType]")].map(top);
        const lines = [...editor.querySelectorAll(".view-line")];
        return lines.some((line) => pattern.test(line.textContent) && marks.includes(top(line)));
      },
      { editor, pattern: drawn(text) },
    );
  }
}

/** Its last phase comes seconds late, and adds a lens provider, which redraws all lenses and so closes any hover. */
async function finishStartUp(page: Page): Promise<void> {
  const hasFinished = () => performance.getEntriesByName("code/didCreateWorkbenchContributions/4").length > 0;
  await page.waitForFunction(hasFinished, undefined, { timeout: 4 * patience }); // it waits for an idle machine
}

/** VS Code, driven as a user would. */
export class Workbench {
  readonly left: Pane;
  readonly right: Pane;
  readonly active: Pane;
  readonly tabs: Locator;
  readonly hover: Locator;
  /** The Resources view, or the stand-in of a container. */
  readonly webview: FrameLocator;

  private constructor(
    readonly page: Page,
    private readonly folder: string,
  ) {
    this.left = new Pane(page.locator(".editor-group-container").nth(0));
    this.right = new Pane(page.locator(".editor-group-container").nth(1));
    this.active = new Pane(page.locator(".editor-group-container.active"));
    this.tabs = page.locator(".tabs-container .tab");
    this.hover = page.locator(".monaco-editor .monaco-hover:not(.hidden)").filter({ visible: true });
    this.webview = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  static async load(browser: Browser, address: string, folder: string): Promise<Workbench> {
    const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
    page.setDefaultTimeout(patience);
    await page.goto(address);
    await appears(page.locator(".explorer-folders-view .monaco-list-row"));
    await finishStartUp(page);
    return new Workbench(page, folder);
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent("load"), this.run("Developer: Reload Window")]);
    await finishStartUp(this.page);
  }

  status(text: string): Locator {
    return this.page.locator(".statusbar-item", { hasText: text });
  }

  notification(text: string): Locator {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  /** Chooses from the list that is open. */
  async pick(label: string, query = label): Promise<void> {
    await this.page.locator(".quick-input-box input").fill(query);
    const name = this.page.locator(".label-name").getByText(label, { exact: true });
    const row = this.page.locator(".quick-input-list .monaco-list-row", { has: name }).first();
    await row.waitFor();
    await row.dispatchEvent("click"); // a real pointer would stay, and raise tooltips that close the hover
  }

  async run(command: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.pick(command, `>${command}`);
  }

  /** By its full path, since the search by name may not know of a new file yet. */
  async quickOpen(file: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.pick(path.basename(file), path.join(this.folder, file));
  }

  async open(file: string, shownAs = file): Promise<void> {
    await this.quickOpen(file);
    await this.focusReaches(shownAs);
  }

  focusReaches(file: string): Promise<void> {
    return appears(this.active.shows(file).and(this.active.find(".focused")));
  }

  async focusGroup(group: 1 | 2, file: string): Promise<void> {
    await this.page.keyboard.press(`Control+${group}`);
    await this.focusReaches(file);
  }

  tabsBecome(...labels: string[]): Promise<void> {
    const current = () => this.tabs.locator(".label-name").allTextContents();
    return eventually(`the tabs are ${labels.join()}`, async () => (await current()).join() === labels.join());
  }

  async showResources(): Promise<void> {
    await this.run("DXIL: Focus on Resources View");
    await appears(this.webview.locator(".strip"));
    await this.page.waitForFunction(() => document.activeElement?.matches("iframe.webview"));
  }

  async showExplorer(): Promise<void> {
    await this.run("File: Focus on Files Explorer");
    await appears(this.page.locator(".explorer-folders-view :focus"));
  }

  explorerRow(name: string): Locator {
    return this.page.locator(".explorer-folders-view .monaco-list-row", {
      has: this.page.getByText(name, { exact: true }),
    });
  }

  /** With the keyboard, since a menu ignores the pointer for its first moments. */
  async chooseInMenu(target: Locator, label: string): Promise<void> {
    await target.click({ button: "right" });
    const item = this.page.locator(".monaco-menu .action-item", { hasText: label });
    await item.hover();
    await appears(item.and(this.page.locator(".focused")));
    await this.page.keyboard.press("Enter");
  }

  async hideSideBar(): Promise<void> {
    if (await this.page.locator(".part.sidebar").isVisible()) {
      await this.run("View: Toggle Primary Side Bar Visibility");
    }
  }

  async clearNotifications(): Promise<void> {
    if ((await this.notification("").count()) > 0) {
      await this.run("Notifications: Clear All Notifications");
    }
  }

  /** For a document whose text is not on disk. Leaves the cursor at the start of the match. */
  async find(text: string): Promise<void> {
    await this.page.keyboard.press("Control+f");
    await this.active.find(".find-widget.visible .find-part textarea").fill(text);
    await appears(this.status(`(${text.length} selected)`));
    await this.page.keyboard.press("Escape");
    await this.page.keyboard.press("ArrowLeft");
    await vanishes(this.status("selected)"));
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.page.keyboard.press("Control+g");
    await this.page.locator(".quick-input-box input").fill(`:${line}:${column}`);
    await appears(this.page.locator(".quick-input-list .monaco-list-row", { hasText: `line ${line}` }));
    await this.page.keyboard.press("Enter");
    await appears(this.status(`Ln ${line}, Col ${column}`));
  }

  /** Shows a hover that holds some text, and returns all of its text. */
  showHover(text: string): Promise<string> {
    return this.useHover(text, (hover, timeout) => hover.innerText({ timeout }));
  }

  followHoverLink(text: string, link: string): Promise<void> {
    return this.useHover(text, (hover, timeout) => hover.getByText(link).first().click({ timeout }));
  }

  /** Asks again if need be, since VS Code drops a hover when a late lens or hint moves the text. */
  private async useHover<T>(text: string, use: (hover: Locator, timeout: number) => Promise<T>): Promise<T> {
    const attempts = 5;
    for (let attempt = 1; ; attempt++) {
      await this.run("Show or Focus Hover");
      try {
        return await use(this.hover.filter({ hasText: drawn(text) }), patience / attempts);
      } catch (error) {
        if (attempt === attempts) {
          throw error;
        }
        await this.page.mouse.move(0, 0); // a pointer left on the text would raise a hover of its own
      }
    }
  }

  /** Discards edits too. */
  async closeEditors(): Promise<void> {
    await this.page.mouse.move(0, 0);
    await this.page.keyboard.press("Escape");
    for (let count = await this.tabs.count(); count > 0; count--) {
      await this.run("View: Revert and Close Editor");
      await vanishes(this.tabs.nth(count - 1));
    }
  }
}
