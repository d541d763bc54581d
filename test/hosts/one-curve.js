// Uses one curve from the root, so that a bundler must drop the other three.
import { bls12_381 } from 'optate';

console.log(bls12_381.GT.generator.toHex());
