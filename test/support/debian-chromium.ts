/** Unpacks Debian's headless Chromium, and the packages that it needs and the system lacks, in the user's cache. */
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import { execute } from '../../src/database/private/programs.ts';

// Chromium looks for the files of chromium-common beside itself, so these are downloaded even if they are installed.
const PACKAGES = ['chromium-headless-shell', 'chromium-common', 'fonts-liberation'];

// The system's hooks are cleared because, when root runs apt, they write to the system's own caches.
const aptSettings = (folder) => `
Dir::State::lists "${folder}/lists";
Dir::Cache "${folder}";
Dir::Cache::archives "${folder}/archives";
Debug::NoLocking "true";
#clear APT::Update;
`;

// Debian keeps libraries under both /lib and /usr/lib, and PulseAudio has a private folder of them.
const WRAPPER = `#!/bin/sh
root=$(dirname "$0")
for folder in "$root"/lib/*-linux-* "$root"/usr/lib/*-linux-* "$root"/usr/lib/*-linux-*/pulseaudio; do
  export LD_LIBRARY_PATH="$folder\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
export FONTCONFIG_FILE="$root/fonts.conf"
exec "$root/usr/lib/chromium/chromium-headless-shell" "$@"
`;

// The system's fonts are left out, so that text has the same size on every machine.
// Without a default family, the pages' system-ui font would be a monospaced one.
const FONT_SETTINGS = `<fontconfig>
  <dir prefix="relative">usr/share/fonts</dir>
  <cachedir prefix="xdg">gpuledger/fontconfig</cachedir>
  <match><edit name="family" mode="append_last"><string>Liberation Sans</string></edit></match>
</fontconfig>
`;

/** Ubuntu does not count, because its Chromium package only installs a snap. */
export const isDebian = () =>
  existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

/** Returns the paths of the downloaded packages. */
async function downloadPackages(folder) {
  const settings = join(folder, 'apt.conf');
  const archives = join(folder, 'archives');
  await mkdir(join(folder, 'lists/partial'), { recursive: true });
  await mkdir(join(archives, 'partial'), { recursive: true });
  await writeFile(settings, aptSettings(folder));
  const apt = (...args) => execute('apt-get', ['--config-file', settings, '-qq', ...args]);
  await apt('update');
  await apt('install', '--download-only', '--reinstall', '--no-install-recommends', ...PACKAGES);
  return (await readdir(archives)).filter((name) => name.endsWith('.deb')).map((name) => join(archives, name));
}

const checkStarts = (root) => execute(join(root, 'chromium'), ['--version']);

/** A copy stops working when the system loses a library that was installed at the time of the download. */
const isUsable = (root) =>
  checkStarts(root).then(
    () => true,
    () => false,
  );

/** The copy gets its final name last, so that an interrupted download is never taken for a finished one. */
async function install(root) {
  await mkdir(dirname(root), { recursive: true });
  const partial = await mkdtemp(`${root}-partial-`);
  const unpacked = join(partial, 'unpacked');
  try {
    for (const archive of await downloadPackages(partial)) await execute('dpkg', ['-x', archive, unpacked]);
    await writeFile(join(unpacked, 'fonts.conf'), FONT_SETTINGS);
    await writeFile(join(unpacked, 'chromium'), WRAPPER, { mode: 0o755 });
    await checkStarts(unpacked);
    // Another test run may have finished first, and may be using its copy now.
    if (await isUsable(root)) return;
    await rm(root, { recursive: true, force: true });
    await rename(unpacked, root);
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}

/** Returns the path of a script that starts the browser. */
export async function debianChromium() {
  const root = join(envPaths('gpuledger', { suffix: '' }).cache, 'chromium');
  if (!(await isUsable(root))) {
    console.error(`Downloading Debian's Chromium into ${root}. This happens once.`);
    await install(root);
  }
  return join(root, 'chromium');
}
