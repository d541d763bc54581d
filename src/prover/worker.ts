/** The program of a prover's workers. The build bundles it into the text that `helper.ts` starts. */
import { engineOf, serve } from '../pool/serve.js';
import { Core } from '../runtime/core.js';
import { Calculator } from './calculator.js';
import { performOn, type Role } from './roles.js';
import { Share } from './share.js';

serve((role: Role) => {
  const objects = role ? [new Calculator(), new Share(new Core(engineOf(role)), role.layout)] : [new Calculator()];
  return (order) => performOn(objects, order);
}, true);
