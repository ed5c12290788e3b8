import { closeSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'libsql';
import { MIGRATIONS } from './schema.ts';

export type Store = Database.Database;

export function openStore(file: string, { waitsMs = 30_000 } = {}): Store {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  closeSync(openSync(file, 'a', 0o600));
  const store = new Database(file);
  store.exec(`PRAGMA busy_timeout = ${waitsMs}; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL`);
  const version = (): number => (store.prepare('PRAGMA user_version').raw().get() as [number])[0];
  if (version() < MIGRATIONS.length) {
    store
      .transaction(() =>
        store.exec(`${MIGRATIONS.slice(version()).join(';')}; PRAGMA user_version = ${MIGRATIONS.length}`),
      )
      .immediate();
  }
  return store;
}
