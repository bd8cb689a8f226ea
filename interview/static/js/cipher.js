// ChaCha20, as in RFC 8439. The browser's own ciphers are asynchronous, and absent where a tunnel has no TLS,
// whereas an edit has to be stored before its page can go.

const CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
const NONCE_BYTES = 12;
const CHUNK = 8192;

/** Only who has the key can read it. @param {string} text @param {string} key 32 bytes in hex. */
export function encrypt(text, key) {
  const nonce = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const bytes = mask(new TextEncoder().encode(text), key, nonce);
  let binary = String.fromCharCode(...nonce);
  for (let at = 0; at < bytes.length; at += CHUNK)
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + CHUNK));
  return btoa(binary);
}

/** With another key, the text is noise. @param {string} encrypted @param {string} key */
export function decrypt(encrypted, key) {
  const bytes = Uint8Array.from(atob(encrypted), (character) => character.charCodeAt(0));
  return new TextDecoder().decode(mask(bytes.subarray(NONCE_BYTES), key, bytes.slice(0, NONCE_BYTES)));
}

/** XORs the bytes with the key stream, in place. @param {Uint8Array} bytes @param {string} key @param {Uint8Array} nonce */
function mask(bytes, key, nonce) {
  const keyBytes = Uint8Array.from(key.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  const start = Int32Array.of(
    ...CONSTANTS,
    ...new Int32Array(keyBytes.buffer),
    0,
    ...new Int32Array(nonce.buffer),
  );
  const state = new Int32Array(16);
  const stream = new Uint8Array(state.buffer);
  for (let at = 0; at < bytes.length; at++) {
    if (at % 64 === 0) {
      start[12] = at / 64;
      nextBlock(state, start);
    }
    bytes[at] ^= stream[at % 64];
  }
  return bytes;
}

/** @param {Int32Array} state @param {Int32Array} start */
function nextBlock(state, start) {
  state.set(start);
  for (let round = 0; round < 20; round++) {
    const slant = round % 2; // Columns, then diagonals.
    for (let a = 0; a < 4; a++) {
      const b = 4 + ((a + slant) % 4);
      const c = 8 + ((a + 2 * slant) % 4);
      const d = 12 + ((a + 3 * slant) % 4);
      mix(state, a, b, d, 16);
      mix(state, c, d, b, 12);
      mix(state, a, b, d, 8);
      mix(state, c, d, b, 7);
    }
  }
  for (let word = 0; word < 16; word++) state[word] += start[word];
}

/** @param {Int32Array} state @param {number} sum @param {number} addend @param {number} rotated @param {number} bits */
function mix(state, sum, addend, rotated, bits) {
  state[sum] += state[addend];
  const word = state[rotated] ^ state[sum];
  state[rotated] = (word << bits) | (word >>> (32 - bits));
}
