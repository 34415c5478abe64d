import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  type NotificationType,
  type RequestParam,
  type RequestType,
} from "vscode-languageclient/node";
import { Client } from "./client";
import { messageOf } from "./messages";
import { ServerProcess } from "./serverProcess";
import { serverCommandLine } from "./settings";

export type ServerState = { kind: "starting" } | { kind: "running" } | { kind: "down"; reason: string };

interface Session {
  process: ServerProcess;
  client: Client;
  advice: string;
}

const secondsToAnswer = 10;
const maxCrashes = 3;
const crashWindowMs = 3 * 60_000;

/** The dxil-lsp process, across restarts. No step waits for an earlier server, which may never answer. */
export class Server {
  state: ServerState = { kind: "starting" };

  private session: Session | undefined;
  private crashTimes: number[] = [];
  private readonly stateChanged = new vscode.EventEmitter<ServerState>();
  private readonly answersChanged = new vscode.EventEmitter<void>();
  private readonly clientCreated = new vscode.EventEmitter<Client>();

  readonly onDidChangeState = this.stateChanged.event;

  /** Fires when answers about any document may have changed. */
  readonly onDidChangeAnswers = this.answersChanged.event;

  /** Fires before each client starts, for those who handle the server's messages. */
  readonly onDidCreateClient = this.clientCreated.event;

  constructor(
    private readonly extensionFolder: string,
    private readonly output: vscode.LogOutputChannel,
  ) {}

  restart(): void {
    void this.stop(); // which removes the old client's commands and providers at once
    this.enter({ kind: "starting" });
    try {
      this.session = this.launch();
      void this.supervise(this.session);
    } catch (error) {
      this.enter({ kind: "down", reason: messageOf(error) });
    }
  }

  async stop(): Promise<void> {
    const session = this.session;
    this.session = undefined;
    if (session?.client.isRunning()) {
      // A server that hangs is the usual reason for a restart. The client gives up on it after two seconds.
      await session.client.dispose().catch((error: unknown) => this.output.warn(messageOf(error)));
    }
    session?.process.kill();
  }

  async sendSettings(): Promise<void> {
    const dxil = vscode.workspace.getConfiguration().get("dxil");
    await this.notify(DidChangeConfigurationNotification.type, { settings: { dxil } });
    this.answersChanged.fire();
  }

  /** Waits for a server that is starting. Throws a message for the user if there is none. */
  async whenRunning(): Promise<Client> {
    while (this.state.kind === "starting") {
      await next(this.onDidChangeState);
    }
    if (this.state.kind === "down" || !this.session) {
      throw new Error(describe(this.state));
    }
    return this.session.client;
  }

  /** Throws a message for the user. */
  async request<P, R>(type: RequestType<P, R, void>, params: RequestParam<P>): Promise<R> {
    const client = await this.whenRunning();
    return client.sendRequest(type, params);
  }

  /** Undefined if the server is not running, or the document was closed meanwhile. A later event asks again. */
  async ask<P, R>(type: RequestType<P, R, void>, params: RequestParam<P>): Promise<R | undefined> {
    try {
      return this.state.kind === "running" ? await this.request(type, params) : undefined;
    } catch (error) {
      this.output.debug(`${type.method}: ${messageOf(error)}`);
      return undefined;
    }
  }

  async notify<P>(type: NotificationType<P>, params: RequestParam<P>): Promise<void> {
    const client = this.session?.client;
    if (client?.isRunning()) {
      await client.sendNotification(type, params).catch((error: unknown) => this.output.debug(messageOf(error)));
    }
  }

  private launch(): Session {
    const { program, args, advice } = serverCommandLine(this.extensionFolder);
    this.output.info(`Starting ${program}`);
    const process = new ServerProcess(program, args, (line) => this.output.warn(line));
    // Diagnostics are published after every settled change.
    const client = new Client(process, this.output, () => this.answersChanged.fire());
    this.clientCreated.fire(client);
    return { process, client, advice };
  }

  private async supervise(session: Session): Promise<void> {
    // A server that is only slow is still taken when it answers.
    const silence = `The server has not answered in ${secondsToAnswer} seconds. ${session.advice}`;
    const timer = setTimeout(() => this.enterFor(session, { kind: "down", reason: silence }), secondsToAnswer * 1000);
    void this.connect(session).finally(() => clearTimeout(timer));

    const ending = await session.process.ended;
    clearTimeout(timer);
    if (session !== this.session) {
      return;
    }
    this.output.error(`The server ${ending}.`);
    const hasCrashed = this.state.kind === "running";
    const now = Date.now();
    if (hasCrashed) {
      this.crashTimes = [...this.crashTimes.filter((time) => now - time < crashWindowMs), now];
    }
    if (hasCrashed && this.crashTimes.length < maxCrashes) {
      this.restart();
    } else {
      void this.stop();
      this.enter({ kind: "down", reason: `The server ${ending}. ${session.advice}` });
    }
  }

  private async connect(session: Session): Promise<void> {
    try {
      await session.client.start();
      await this.sendSettings();
      this.enterFor(session, { kind: "running" });
    } catch {
      session.process.kill(); // the client has logged why, and `supervise` tells the user
    }
  }

  private enterFor(session: Session, state: ServerState): void {
    if (session === this.session) {
      this.enter(state);
    }
  }

  private enter(state: ServerState): void {
    this.state = state;
    this.stateChanged.fire(state);
    this.answersChanged.fire();
  }
}

/** Says why there are no answers. */
export function describe(state: ServerState): string {
  return state.kind === "down" ? `dxil-lsp is not running. ${state.reason}` : "dxil-lsp is starting.";
}

function next<T>(event: vscode.Event<T>): Promise<void> {
  return new Promise((resolve) => {
    const subscription = event(() => {
      subscription.dispose();
      resolve();
    });
  });
}
