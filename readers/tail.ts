import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { Decompress } from 'fzstd';
import { LineSplitter, type OnLine } from './lines.ts';

const CHUNK_BYTES = 512 * 1024;
/** Compressed logs swell about tenfold. */
const COMPRESSED_CHUNK_BYTES = 32 * 1024;
/** The last bytes read are read again each time: if they differ, this is no longer the same log. */
const OVERLAP_BYTES = 256;

// Reads are synchronous, so every tail can share one buffer.
const buffer = Buffer.allocUnsafe(OVERLAP_BYTES + CHUNK_BYTES);

/** Follows one file by byte offset. It holds no handle between reads, so the CLI can always move or delete it. */
export class Tail {
  readonly #path: string;
  readonly #compressed: boolean;
  readonly #begin: () => OnLine;
  #inode: number | undefined;
  #offset = 0;
  #overlap = Buffer.alloc(0);
  #consume: (bytes: Buffer, atEnd: boolean) => void = () => {};

  /** `begin` is called whenever the file is read from its start. */
  constructor(path: string, compressed: boolean, begin: () => OnLine) {
    this.#path = path;
    this.#compressed = compressed;
    this.#begin = begin;
  }

  /** Reads one chunk, and returns whether more is waiting. */
  read(): boolean {
    const descriptor = openSync(this.#path, 'r');
    try {
      const { ino, size } = fstatSync(descriptor);
      if (ino !== this.#inode) this.#restart(ino);
      const kept = this.#overlap.length;
      const wanted = kept + (this.#compressed ? COMPRESSED_CHUNK_BYTES : CHUNK_BYTES);
      const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, wanted, this.#offset - kept));
      if (!bytes.subarray(0, kept).equals(this.#overlap)) {
        this.#restart(ino);
        return true;
      }
      this.#offset += bytes.length - kept;
      this.#overlap = Buffer.from(bytes.subarray(-OVERLAP_BYTES));
      const atEnd = this.#offset >= size || bytes.length === kept;
      if (bytes.length > kept) this.#consume(bytes.subarray(kept), atEnd);
      return !atEnd;
    } finally {
      closeSync(descriptor);
    }
  }

  /** Starts this far from the end instead, most likely in the middle of a line. */
  skipToLast(bytes: number): this {
    const { ino, size } = statSync(this.#path);
    this.#restart(ino);
    if (!this.#compressed) this.#offset = Math.max(0, size - bytes);
    return this;
  }

  #restart(inode: number): void {
    this.#inode = inode;
    this.#offset = 0;
    this.#overlap = Buffer.alloc(0);
    const lines = new LineSplitter();
    const onLine = this.#begin();
    const zstd = this.#compressed ? new Decompress((data) => lines.push(Buffer.from(data), onLine)) : undefined;
    this.#consume = (bytes, atEnd) => {
      if (zstd) zstd.push(new Uint8Array(bytes));
      else lines.push(bytes, onLine);
      if (atEnd) lines.flush(onLine);
    };
  }
}
