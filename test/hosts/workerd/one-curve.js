import { bn254 } from 'optate/bn254';

export default { fetch: () => new Response(bn254.GT.generator.toHex()) };
