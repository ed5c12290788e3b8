import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { applyOperation, loadRecording } from './tape.ts';

/**
 * Plays a recording into `home` in real time, on Linux. This process stands in for Claude Code, and a real `flock`
 * for each Codex thread.
 */
export function playRecording(name, home) {
  const { epochMs, operations } = loadRecording(name);
  const startMs = Date.now();
  const holders = new Map();
  const asOfNow = (text) =>
    text
      .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (time) => new Date(Date.parse(time) - epochMs + startMs).toISOString())
      .replace(/(?<=At":)\d{13}/g, (time) => Number(time) - epochMs + startMs)
      .replace(/"pid":\d+/, `"pid":${process.pid}`)
      .replace(/"(procStart|pidDomain)":"[^"]*",/g, '');

  return {
    async until(t) {
      while (operations[0]?.t <= t) {
        const operation = operations.shift();
        await sleep(startMs + operation.t - Date.now());
        holders.get(operation.path)?.kill();
        applyOperation(home, { ...operation, text: asOfNow(operation.text ?? '') }, Date.now());
        if (operation.op !== 'write' || !/locks\/[^.]+\.lock$/.test(operation.path)) continue;
        const holder = spawn('flock', ['--no-fork', join(home, operation.path), 'sh', '-c', 'echo; exec cat']);
        holders.set(operation.path, holder);
        await once(holder.stdout, 'data');
      }
    },
    stop() {
      for (const holder of holders.values()) holder.kill();
    },
  };
}
