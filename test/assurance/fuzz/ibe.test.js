import fc from 'fast-check';
import { ibe } from 'optate/ibe';
import { describe, expect, test } from 'vitest';
import { layouts } from '../../support/formats.js';
import { CURVES, hex, utf8 } from '../../support/index.js';
import { byteChange, changed } from './support/bytes.js';
import { agreed, everywhere, fuzz, outcome } from './support/harness.js';
import { encodings } from './support/points.js';

const HEADER = 7;

describe.each(CURVES)('%s', (name) => {
  test.each(['G1', 'G2'])('with keys in %s, a damaged ciphertext is a decryption error', (keys) => {
    const curves = everywhere(name);
    const [curve] = curves;
    const schemes = curves.map((on) => ibe(on, { keys }));
    const { masterKey, publicKey } = schemes[0].setup();
    const privateKey = schemes[0].extract(masterKey, 'receiver');
    const message = utf8('a message');
    const ciphertext = schemes[0].encrypt(publicKey, 'receiver', message);
    const change = byteChange({
      width: curve.Fp.toBytes(0n).length,
      modulus: curve.Fp.order,
      little: name === 'fp254bnb',
      offset: HEADER,
      donors: layouts(curve)
        .slice(0, 2)
        .map((layout) => encodings(curve, keys, layout)),
    });

    return fuzz(25, ['accepted', 'decryption'], changed(fc.constant(ciphertext), change), (given) => {
      const result = agreed(schemes, ({ decrypt }) => decrypt(privateKey, given));
      expect(result).toEqual(hex(given) === hex(ciphertext) ? { value: message } : { code: 'decryption' });
      return outcome(result);
    });
  });
});
