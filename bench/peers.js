// The peers live in bench/peers, apart from the package's own dependencies.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const folder = new URL('peers/', import.meta.url);

/** Installs the peers if they are missing, and loads one of the modules that wrap them. */
export async function loadPeers(name) {
  if (!existsSync(new URL('node_modules', folder)))
    execSync('npm ci --ignore-scripts', { cwd: folder, stdio: 'inherit' });
  return import(new URL(name, folder));
}
