import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const RECORDINGS = new URL('../recordings/', import.meta.url);

export function loadRecording(name) {
  const read = (file) => readFileSync(new URL(`${name}/${file}`, RECORDINGS), 'utf8');
  const [header, ...operations] = read('tape.jsonl').trim().split('\n').map(JSON.parse);
  return { ...header, operations, truth: JSON.parse(read('truth.json')) };
}

/** A Zstandard frame that stores its bytes as they are. */
export function zstd(bytes) {
  const blocks = [];
  for (let start = 0; start < bytes.length; start += 50_000) {
    const block = bytes.subarray(start, start + 50_000);
    const bits = block.length * 8 + (start + 50_000 >= bytes.length ? 1 : 0);
    blocks.push(Buffer.from([bits, bits >> 8, bits >> 16]), block);
  }
  return Buffer.concat([Buffer.from('28b52ffd0038', 'hex'), ...blocks]);
}

/** Does one of a tape's file operations, as of `atMs`. */
export function applyOperation(home, { op, path, text }, atMs) {
  const file = join(home, path);
  if (op === 'remove') return rmSync(file, { force: true });
  mkdirSync(dirname(file), { recursive: true });
  if (op === 'append') appendFileSync(file, text);
  else {
    writeFileSync(`${file}.new`, path.endsWith('.zst') ? zstd(Buffer.from(text)) : text);
    renameSync(`${file}.new`, file);
  }
  for (const touched of [file, dirname(file)]) utimesSync(touched, atMs / 1000, atMs / 1000);
}
