export interface Check {
  name: string;
  /** Only `failed` fails the command. */
  status: "ok" | "unused" | "warning" | "failed";
  detail: string;
  fix?: string;
}
