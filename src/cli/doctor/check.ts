export interface Check {
  name: string;
  /** Only `failed` keeps a review from running. */
  status: "ok" | "unused" | "warning" | "failed";
  detail: string;
  fix?: string;
}
