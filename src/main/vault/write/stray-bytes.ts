// Carries bytes that are not UTF-8 through a string, each as a lone surrogate, which no decoded text can hold.
import { isUtf8 } from 'node:buffer';

const OFFSET = 0xdc00;

export const decodeKeepingBytes = (bytes: Buffer): string =>
  bytes.toString('latin1').replace(/[\x80-\xff]+/g, (run) => {
    const part = Buffer.from(run, 'latin1');
    return isUtf8(part) ? part.toString() : Array.from(part, (byte) => String.fromCharCode(OFFSET + byte)).join('');
  });

export const encodeKeepingBytes = (text: string): Buffer =>
  Buffer.concat(
    text
      .split(/([\uDC80-\uDCFF])/u)
      .map((part, index) => (index % 2 === 1 ? Buffer.of(part.charCodeAt(0) - OFFSET) : Buffer.from(part))),
  );
