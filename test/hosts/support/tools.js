// Runs the project's tools, with their telemetry and update checks off.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, inject, onTestFinished, vi } from 'vitest';

export const project = inject('project');

/** Wrangler needs Node 22. Under an older one, this is where .ci/run puts a current Node. */
function findCurrentNode() {
  if (Number.parseInt(process.versions.node, 10) >= 22) return process.execPath;
  const cache = process.env.OPTATE_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'optate');
  const node = join(cache, 'node-24/bin/node');
  if (!existsSync(node)) throw new Error(`The hosts need Node 22 or later: run them with it, or put one at ${node}.`);
  return node;
}

export const currentNode = findCurrentNode();

/** Only PATH is inherited: vitest's NODE_ENV, for one, would change what the bundlers do. */
const env = {
  PATH: [join(project, 'node_modules/.bin'), dirname(currentNode), process.env.PATH].join(delimiter),
  XDG_CONFIG_HOME: join(project, '.config'),
  XDG_CACHE_HOME: join(project, '.cache'),
  NO_COLOR: '1',
  DO_NOT_TRACK: '1',
  DENO_NO_UPDATE_CHECK: '1',
  NEXT_TELEMETRY_DISABLED: '1',
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_SEND_ERROR_REPORTS: 'false',
  // The banner is what looks for a newer version.
  WRANGLER_HIDE_BANNER: 'true',
  CLOUDFLARE_CF_FETCH_ENABLED: 'false',
};

/** A package's name and installed version, for a test's title. */
export const versioned = (name) =>
  `${name} ${JSON.parse(readFileSync(join(project, 'node_modules', name, 'package.json'))).version}`;

/** Vite's advice on large chunks, since check.js has four curves, and what Next.js says of any edge route. */
const EXCUSED = /\(!\) Some chunks|chunkSizeWarningLimit|⚠.*edge runtime/i;

function expectNoWarning(log) {
  const warnings = log
    .split('\n')
    .filter((line) => /warn|⚠|▲ \[|\(!\)|externalized/i.test(line) && !EXCUSED.test(line));
  expect(warnings, log).toEqual([]);
}

/** Runs a command in a host's folder, and returns its standard output. It fails if the command warns of anything. */
export async function run(folder, command, ...args) {
  const options = { cwd: join(project, folder), env, timeout: 400_000 };
  const { stdout, stderr } = await promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  expectNoWarning(stdout + stderr);
  return stdout;
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Runs a server until the test ends, and returns its address. It too must not warn. */
export async function start(folder, command, ...args) {
  const port = await freePort();
  const child = spawn(command, [...args, '--port', port], { cwd: join(project, folder), env, detached: true });
  const closed = once(child, 'close');
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
  onTestFinished(async () => {
    // The whole group, since these servers have children.
    if (child.exitCode === null) process.kill(-child.pid, 'SIGKILL');
    await closed;
    expectNoWarning(log);
  });
  const address = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => expect(log).toContain(address), { timeout: 60_000 });
  return address;
}
