import type * as z from "zod";
import type { Home } from "../store/home.ts";

export interface ToolContext {
  home: Home;
  /** The name that the MCP client gave itself. */
  client: string | null;
  /** Aborts when the client cancels this call. */
  signal: AbortSignal;
  /** Says what is going on, where the client asked for progress. */
  progress: (message: string) => void;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  description: string;
  /** A strict object. The server drops nulls, reads `"3"` as 3, and explains what does not fit. */
  input: Input;
  /** Shown to the model in every conversation, at a cost in tokens. Other tools load on demand. */
  alwaysLoad: boolean;
  /** Imports the work on first use, so that the server starts quickly. Throws a `ClonstError`. */
  run(input: z.output<Input>, context: ToolContext): Promise<object>;
}

export const defineTool = <Input extends z.ZodObject>(tool: Tool<Input>): Tool<Input> => tool;
