export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Notifications draw `[label](command:...)` as a link, and an error may quote the user's file. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}
