/** A real Slurm cluster on loopback, whose GPUs are empty files. Its daemons run as whoever runs the tests. */
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { execute } from '../../src/database/private/programs.ts';
import { freePort, serverAccount } from '../support/servers.ts';

const PACKAGES = 'slurmctld slurmd slurmrestd slurm-client slurm-wlm-jwt-plugin munge';

/** `gpus` has the type and the number of GPUs of each node, or null for a node that has none. */
async function configuration(folder, gpus) {
  const nodes = [];
  for (const [name, gres] of Object.entries(gpus)) {
    const address = `NodeHostname=localhost NodeAddr=127.0.0.1 Port=${await freePort()}`;
    nodes.push(`NodeName=${name} ${address} CPUs=1 ${gres ? `Gres=gpu:${gres.type}:${gres.count}` : ''}`);
  }
  const { username } = userInfo();
  return `
    ClusterName=test
    SlurmctldHost=${hostname().split('.')[0]}(127.0.0.1)
    SlurmctldPort=${await freePort()}
    # Without this, the daemons listen on every address.
    CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
    SlurmUser=${username}
    SlurmdUser=${username}
    AuthInfo=socket=${folder}/munge.socket
    AuthAltTypes=auth/jwt
    AuthAltParameters=jwt_key=${folder}/jwt.key
    StateSaveLocation=${folder}/state
    SlurmdSpoolDir=${folder}/state/%n
    SlurmctldPidFile=${folder}/slurmctld.pid
    SlurmdPidFile=${folder}/%n.pid
    # A dead node is noticed within seconds, and is used again as soon as it is back.
    SlurmdTimeout=6
    ReturnToService=2
    ProctrackType=proctrack/pgid
    TaskPlugin=task/none
    MpiDefault=none
    MailProg=/bin/true
    RebootProgram=/bin/true
    SelectType=select/cons_tres
    GresTypes=gpu
    ${nodes.join('\n')}
    PartitionName=main Nodes=ALL Default=YES
    PartitionName=spare
  `.replace(/^ +/gm, '');
}

export async function startSlurm(gpus) {
  if (!existsSync('/usr/sbin/slurmrestd')) throw new Error(`This test needs Slurm: sudo apt install ${PACKAGES}`);
  const folder = mkdtempSync(join(tmpdir(), 'gpuledger-slurm-'));
  const env = { PATH: `${process.env.PATH}:/usr/sbin`, SLURM_CONF: join(folder, 'slurm.conf') };
  const run = async (program, ...args) => (await execute(program, args, { cwd: folder, env })).stdout.trim();
  const daemons = new Map();
  const gresLines = new Map();
  let log = '';

  /** Replaces a file in one step, so that a daemon or a worker never reads half of it. */
  function write(name, content, mode = 0o644) {
    writeFileSync(join(folder, 'next'), content, { mode });
    renameSync(join(folder, 'next'), join(folder, name));
  }

  function start(name, program, args, options = {}) {
    const child = spawn(program, args, { cwd: folder, env, ...options });
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += `${name}: ${chunk}`));
    daemons.set(name, child);
  }

  async function kill(name) {
    const child = daemons.get(name);
    if (child.kill('SIGKILL')) await once(child, 'exit');
  }

  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') console.error(log.slice(-4000));
    await Promise.all([...daemons.keys()].map(kill));
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  });

  /** Starts a node's slurmd, which finds `count` GPUs. */
  function startNode(name, count = gpus[name]?.count) {
    mkdirSync(join(folder, 'state', name), { recursive: true });
    const files = Array.from({ length: count ?? 0 }, (_, index) => `${name}-gpu${index}`);
    for (const file of files) write(file, '');
    gresLines.set(
      name,
      files.map((file) => `NodeName=${name} Name=gpu Type=${gpus[name].type} File=${folder}/${file}`),
    );
    write('gres.conf', [...gresLines.values(), ''].flat().join('\n'));
    start(name, 'slurmd', ['-D', '-N', name]);
  }

  const newToken = async (seconds) => (await run('scontrol', 'token', `lifespan=${seconds}`)).replace('SLURM_JWT=', '');

  const useToken = (token) => write('token', token);

  /** Waits until sinfo gives a node this state, in which `*` marks one that does not respond. */
  const untilState = (name, state) =>
    expect.poll(() => run('sinfo', '-hn', name, '-p', 'main', '-o', '%T')).toBe(state);

  chmodSync(folder, 0o755);
  mkdirSync(join(folder, 'state'));
  write('munge.key', randomBytes(64), 0o600);
  write('jwt.key', randomBytes(32), 0o600);
  write('slurm.conf', await configuration(folder, gpus));

  const mungeFiles = ['key', 'pid', 'seed'].map((kind) => `--${kind}-file=${folder}/munge.${kind}`);
  start('munged', 'munged', ['--foreground', '--force', `--socket=${folder}/munge.socket`, ...mungeFiles]);
  await expect.poll(() => existsSync(join(folder, 'munge.socket'))).toBe(true);
  start('slurmctld', 'slurmctld', ['-D']);
  await expect.poll(() => run('scontrol', 'ping')).toContain('is UP');
  useToken(await newToken(3600));
  for (const name of Object.keys(gpus)) startNode(name);

  // slurmrestd refuses to run as root. It also refuses SlurmUser by default, which is all that a plain user can be here.
  // SLURM_JWT tells it to pass on each request's token.
  const address = `127.0.0.1:${await freePort()}`;
  const restOptions = {
    ...serverAccount,
    env: { ...env, SLURM_JWT: 'daemon', SLURMRESTD_SECURITY: 'disable_user_check' },
  };
  // By default it loads the plugins for accounting too, and those stop it when there is no slurmdbd.
  const { stdout, stderr } = await execute('slurmrestd', ['-s', 'list'], { cwd: folder, ...restOptions });
  const plugins = `${stdout}${stderr}`.match(/openapi\/(v[\d.]+|slurmctld)/g).join();
  start('slurmrestd', 'slurmrestd', ['-a', 'rest_auth/jwt', '-s', plugins, address], restOptions);
  await expect.poll(async () => (await fetch(`http://${address}/openapi/v3`)).status).toBeGreaterThan(0);
  for (const name of Object.keys(gpus)) await untilState(name, 'idle');

  const source = {
    type: 'slurm',
    base_url: `http://${address}`,
    user: userInfo().username,
    api_key_file: join(folder, 'token'),
    requests_per_second: 1000,
  };
  return { source, run, kill, startNode, untilState, newToken, useToken };
}
