// A program that was written for @chainsafe/bls, with one import from each of its paths.
import bls from '@chainsafe/bls';
import native, { type PublicKey as NativeKey } from '@chainsafe/bls/blst-native';
import { PUBLIC_KEY_LENGTH_UNCOMPRESSED } from '@chainsafe/bls/constants';
import { EmptyAggregateError } from '@chainsafe/bls/errors';
import { getImplementation } from '@chainsafe/bls/getImplementation';
import { SecretKey } from '@chainsafe/bls/herumi';
import switchable, { init } from '@chainsafe/bls/switchable';
import { CoordType, type IBls, PointFormat, type PublicKey, type Signature } from '@chainsafe/bls/types';

await init('herumi');
const chosen: IBls = await getImplementation('blst-native');
const [secretKey, message] = [SecretKey.fromKeygen(), new Uint8Array(32)];
const bytes: Uint8Array = secretKey.toPublicKey().toBytes(PointFormat.uncompressed);
const publicKey: PublicKey & NativeKey = native.PublicKey.fromBytes(bytes, CoordType.affine, true);
const signature: Signature = secretKey.sign(message);

export const report = [
  chosen.implementation,
  bls.verify(publicKey, message, signature) && (await switchable.asyncVerify(bytes, message, signature)),
  bytes.length === PUBLIC_KEY_LENGTH_UNCOMPRESSED && bytes.length,
  new EmptyAggregateError() instanceof Error,
];
