import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { userInfo } from 'node:os';
import { delimiter, join } from 'node:path';
import { BULLPEN } from './built.ts';
import { scratchFolder } from './scratch.ts';

const SSHD = '/usr/sbin/sshd';
const SSH = '/usr/bin/ssh';
const BARE_PATH = '/usr/bin:/bin';

function writeScript(folder, name, body) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
}

export function installBullpen(folder) {
  writeScript(folder, 'bullpen', `exec "${process.execPath}" "${BULLPEN}" "$@"`);
}

function newKey(file) {
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-C', '', '-f', file]);
  return readFileSync(`${file}.pub`, 'utf8');
}

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

/** The network between the two ends. `cutAfter` counts down the bytes that come from the server. */
async function startWire(serverPort) {
  const sockets = new Set();
  const wire = { isDown: false, isStalled: false, delayMs: 0, cutAfter: Infinity, cuts: 0, bytes: 0 };
  wire.cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  const server = createServer({ noDelay: true }, (near) => {
    if (wire.isDown) return near.destroy();
    const far = connect({ port: serverPort, host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on('error', () => {});
      from.on('close', () => sockets.delete(from) && setTimeout(() => to.destroy(), wire.delayMs + 1));
      from.on('data', (bytes) => {
        if (wire.isStalled) return;
        wire.bytes += bytes.length;
        if (from === far) wire.cutAfter -= bytes.length;
        if (wire.cutAfter >= 0) return setTimeout(() => to.write(bytes), wire.delayMs);
        to.write(bytes.subarray(0, wire.cutAfter));
        Object.assign(wire, { cutAfter: Infinity, cuts: wire.cuts + 1 });
        from.destroy();
      });
    }
  });
  return Object.assign(wire, { port: await listen(server), close: () => wire.cut() ?? server.close() });
}

/**
 * A real sshd on loopback, whose sessions get a scratch home. With `env`, `ssh` reads a config of the test's own, in
 * which `box` works, `wrong-key` is refused, `stranger` has an unknown host key and `impostor` a changed one.
 */
export async function startSshd({ hasBullpen = true, timeZone = 'UTC' } = {}) {
  const [folder, home] = [scratchFolder(), scratchFolder()];
  const at = (name) => join(folder, name);
  const [hostKey, otherKey] = [newKey(at('host')), newKey(at('other'))];
  newKey(at('user'));
  copyFileSync(at('user.pub'), at('authorized'));
  if (hasBullpen) installBullpen(at('far-bin'));

  const probe = createServer();
  const port = await listen(probe);
  await once(probe.close(), 'close');
  writeFileSync(
    at('sshd_config'),
    `ListenAddress 127.0.0.1:${port}
HostKey ${at('host')}
AuthorizedKeysFile ${at('authorized')}
PidFile none
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
PermitUserRC no
MaxStartups 100
SetEnv HOME=${home} ZDOTDIR=${home} TZ=${timeZone} PATH=${at('far-bin')}${delimiter}${BARE_PATH}
`,
  );
  // As root, sshd will not start without the folder that its service would have made.
  if (process.getuid() === 0) mkdirSync('/run/sshd', { recursive: true });
  const sshd = spawn(SSHD, ['-D', '-e', '-f', at('sshd_config')], { env: {}, stdio: ['ignore', 'ignore', 'pipe'] });
  const [firstWords] = await once(sshd.stderr, 'data');
  if (!/listening/.test(firstWords)) throw new Error(`sshd did not start: ${firstWords}`);
  sshd.stderr.resume();

  const wire = await startWire(port);
  writeFileSync(at('known_hosts'), `known ${hostKey}impostor ${otherKey}`);
  writeFileSync(
    at('ssh_config'),
    `Host wrong-key
  IdentityFile ${at('other')}
Host * !wrong-key
  IdentityFile ${at('user')}
Host stranger
  HostKeyAlias stranger
Host impostor
  HostKeyAlias impostor
Host *
  HostName 127.0.0.1
  Port ${wire.port}
  User ${userInfo().username}
  HostKeyAlias known
  IdentitiesOnly yes
  IdentityAgent none
  UserKnownHostsFile ${at('known_hosts')}
  GlobalKnownHostsFile /dev/null
  UpdateHostKeys no
`,
  );
  writeScript(at('near-bin'), 'ssh', `exec ${SSH} -F "${at('ssh_config')}" "$@"`);
  const env = { PATH: `${at('near-bin')}${delimiter}${process.env.PATH}` };
  const close = () => wire.close() && sshd.kill();

  // Nothing may run there unless it gets the scratch home.
  const asking = spawn('ssh', ['box', 'echo "$HOME"'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const answer = (await asking.stdout.toArray()).join('').trim();
  if (answer !== home) throw new Error(`sshd gave its session the home "${answer}".`, { cause: close() });
  return { home, bin: at('far-bin'), env, wire, close };
}
