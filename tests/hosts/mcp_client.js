// Drives the official TypeScript client for a Python test: one JSON line in for each call, lines out for its events.
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const say = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);
const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: "test", version: "1" });
client.onerror = (error) => say({ event: "fault", text: String(error) });
await client.connect(new StdioClientTransport({ command, args, env: process.env }));
say({ event: "tools", tools: (await client.listTools()).tools });

const calls = new Map();
for await (const line of createInterface({ input: process.stdin })) {
  const { call, name, input, cancel } = JSON.parse(line);
  if (cancel) {
    calls.get(call).abort();
    continue;
  }
  calls.set(call, new AbortController());
  const onprogress = ({ message }) => say({ event: "progress", call, message });
  client.callTool({ name, arguments: input }, undefined, { signal: calls.get(call).signal, onprogress }).then(
    (result) => say({ event: "end", call, result }),
    (error) => say({ event: "end", call, result: { rejected: String(error) } }),
  );
}
await client.close();
