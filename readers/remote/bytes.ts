/** The other end sent what no Bullpen would. */
export class Garbled extends Error {}

const MOST_NUMBER_BYTES = 7;

/** Appends a whole number from 0 to 2^49, seven bits a byte, lowest first. */
export function writeNumber(bytes: number[], value: number): void {
  let rest = value;
  for (; rest >= 128; rest = Math.floor(rest / 128)) bytes.push((rest % 128) + 128);
  bytes.push(rest);
}

export function writeSigned(bytes: number[], value: number): void {
  writeNumber(bytes, value < 0 ? -2 * value - 1 : 2 * value);
}

export function writeText(bytes: number[], text: string): void {
  const encoded = Buffer.from(text);
  writeNumber(bytes, encoded.length);
  for (const byte of encoded) bytes.push(byte);
}

export class ByteReader {
  readonly #bytes: Buffer;
  at = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  get left(): number {
    return this.#bytes.length - this.at;
  }

  /** False if the bytes end in the middle of the next number. */
  get hasNumber(): boolean {
    return this.left >= MOST_NUMBER_BYTES || this.#bytes.subarray(this.at).some((byte) => byte < 128);
  }

  number(): number {
    let value = 0;
    for (let place = 0; place < MOST_NUMBER_BYTES && this.left > 0; place++) {
      const byte = this.#bytes[this.at++] as number;
      value += (byte % 128) * 128 ** place;
      if (byte < 128) return value;
    }
    throw new Garbled();
  }

  signed(): number {
    const value = this.number();
    return value % 2 ? -(value + 1) / 2 : value / 2;
  }

  take(length: number): Buffer {
    if (length > this.left) throw new Garbled();
    this.at += length;
    return this.#bytes.subarray(this.at - length, this.at);
  }
}
