import * as vscode from "vscode";
import { ExecuteCommandRequest, type LanguageClient, type Location, type Position } from "vscode-languageclient/node";
import { messageOf, withoutLinks } from "./messages";
import { serverCommands } from "./protocol";

/** Runs a command of the server, be it from a code action, a code lens or the palette. */
export async function executeServerCommand(client: LanguageClient, command: string, args: unknown[]): Promise<unknown> {
  if (command === serverCommands.showAccesses) {
    return peekAccesses(client, ...(args as [string, Position, Location[]]));
  }
  try {
    return await client.sendRequest(ExecuteCommandRequest.type, { command, arguments: args });
  } catch (error) {
    void vscode.window.showErrorMessage(withoutLinks(`Cannot lower to DXIL: ${messageOf(error)}`));
    return undefined;
  }
}

function peekAccesses(client: LanguageClient, uri: string, position: Position, accesses: Location[]): Thenable<unknown> {
  const convert = client.protocol2CodeConverter;
  return vscode.commands.executeCommand(
    "editor.action.peekLocations",
    convert.asUri(uri),
    convert.asPosition(position),
    accesses.map((access) => convert.asLocation(access)),
    "peek",
    "Nothing accesses this resource",
  );
}
