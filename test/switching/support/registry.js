// A registry that has the packages of a release, and sends npm to its usual one for all others.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename } from 'node:path';

/** These never go to the usual registry. Under empty/ it has nothing, as before the first release. */
const OURS = /^(empty\/|optate$|@optate\/)/;

export const manifestOf = (tarball) => JSON.parse(execFileSync('tar', ['-xzOf', tarball, 'package/package.json']));

/** Gives its address and a function that stops it. */
export async function startRegistry(tarballs) {
  const usual = execFileSync('npm', ['config', 'get', 'registry'], { encoding: 'utf8', stdio: 'pipe' }).trim();
  const files = new Map();
  const server = createServer(({ url }, response) => {
    const path = decodeURIComponent(url.slice(1));
    if (files.has(path)) return response.end(files.get(path));
    if (OURS.test(path)) return response.writeHead(404).end('{}');
    response.writeHead(307, { location: usual.replace(/\/$/, '') + url }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${server.address().port}/`;

  for (const tarball of tarballs) {
    const [manifest, bytes, path] = [manifestOf(tarball), readFileSync(tarball), `-/${basename(tarball)}`];
    const { name, version } = manifest;
    const dist = {
      tarball: address + path,
      integrity: `sha512-${createHash('sha512').update(bytes).digest('base64')}`,
    };
    files.set(path, bytes);
    files.set(
      name,
      JSON.stringify({ name, 'dist-tags': { latest: version }, versions: { [version]: { ...manifest, dist } } }),
    );
  }
  return { address, close: () => server.close().closeAllConnections() };
}
