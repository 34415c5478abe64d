import { chromium, type Browser, type FrameLocator, type Locator, type Page } from "playwright-core";
import { findProgram } from "./programs";

const patience = 45_000;

export function launchChromium(): Promise<Browser> {
  const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic", "--disable-lcd-text"];
  return chromium.launch({ executablePath, args });
}

export const appears = (locator: Locator) => locator.first().waitFor({ state: "attached" });
export const vanishes = (locator: Locator) => locator.first().waitFor({ state: "detached" });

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

/** VS Code, driven as a user would. */
export class Workbench {
  readonly left: Pane;
  readonly right: Pane;
  readonly hover: Locator;
  readonly resources: FrameLocator;

  private constructor(readonly page: Page) {
    this.left = new Pane(page.locator(".editor-group-container").nth(0));
    this.right = new Pane(page.locator(".editor-group-container").nth(1));
    this.hover = page.locator(".monaco-editor .monaco-hover:not(.hidden)").filter({ visible: true });
    this.resources = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  static async load(browser: Browser, address: string): Promise<Workbench> {
    const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
    page.setDefaultTimeout(patience);
    await page.goto(address);
    await appears(page.locator(".explorer-folders-view .monaco-list-row"));
    // The last phase of start-up comes seconds later. It adds a lens provider, which redraws all lenses and so closes any hover.
    await page.waitForFunction(() => performance.getEntriesByName("code/didCreateWorkbenchContributions/4").length > 0);
    return new Workbench(page);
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

  async open(file: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.pick(file);
    await appears(this.page.locator(`.editor-group-container.active .monaco-editor.focused[data-uri$="/${file}"]`));
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.page.keyboard.press("Control+g");
    await this.page.locator(".quick-input-box input").fill(`:${line}:${column}`);
    await appears(this.page.locator(".quick-input-list .monaco-list-row", { hasText: `line ${line}` }));
    await this.page.keyboard.press("Enter");
    await appears(this.status(`Ln ${line}, Col ${column}`));
  }

  /** Asks again if need be, since VS Code drops a hover when a late lens or hint moves the text. */
  async showHover(text: string, attempts = 5): Promise<void> {
    await this.run("Show or Focus Hover");
    try {
      await this.hover.filter({ hasText: drawn(text) }).waitFor({ timeout: patience / 5 });
    } catch (error) {
      if (attempts === 1) {
        throw error;
      }
      await this.showHover(text, attempts - 1);
    }
  }

  /** Discards edits too. */
  async closeEditors(): Promise<void> {
    await this.page.mouse.move(0, 0);
    await this.page.keyboard.press("Escape");
    const tabs = this.page.locator(".tabs-container .tab");
    for (let count = await tabs.count(); count > 0; count--) {
      await this.run("View: Revert and Close Editor");
      await vanishes(tabs.nth(count - 1));
    }
  }
}
