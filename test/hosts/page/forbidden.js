// For a policy that forbids WebAssembly.
import { bn254 } from '/vendor/optate/bn254.js';
import { outcome } from '../check-by-url.js';

const starts = [() => bn254.G1.generator.toHex(), bn254.ready, () => bn254.withBackend('relaxed').backend];
parent.postMessage(await Promise.all(starts.map(outcome)), '*');
