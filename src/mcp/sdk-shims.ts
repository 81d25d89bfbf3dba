// The bundle takes this for the SDK's platform shims. Those load a JSON Schema compiler that only elicitation needs,
// and import `node:process`, which wakes every lazy part of Node. Together they cost a fifth of the start-up.
const nodeProcess = process;
export { nodeProcess as process };

export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error("Clonst asks its client for no input, so it bundles no JSON Schema validator.");
  }
}
