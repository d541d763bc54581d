// Makes the project that the hosts share. If OPTATE_HOSTS names a folder, it is made there and kept.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { copyFixtures, installTarball, npm } from './project.js';

export default function setup({ provide }) {
  const kept = process.env.OPTATE_HOSTS;
  const project = kept ? resolve(kept) : mkdtempSync(join(tmpdir(), 'optate-'));
  copyFixtures(project);
  if (!existsSync(join(project, 'node_modules'))) npm(['ci', '--prefer-offline'], project);
  installTarball(project);
  provide('project', project);
  return () => kept || rmSync(project, { recursive: true, force: true });
}
