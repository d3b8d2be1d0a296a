/**
 * Stands in for the SDK's validator in the bundles, since loading Ajv delays every start of `tarmac mcp`. The SDK
 * needs it only for a server's elicitation and a client's `listTools`, and Tarmac uses neither.
 */
export class AjvJsonSchemaValidator {
  getValidator(): never {
    throw new Error("The MCP SDK's JSON Schema validator is not bundled");
  }
}
