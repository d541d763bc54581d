// Runs the folders of `npm test` on the binaries that a current Node picks. .ci/run starts it with such a Node.
import { main } from './shell.mjs';
import { runSuite, testFiles } from './suite.mjs';

main(() =>
  runSuite('current-node', testFiles(['curve', 'pbc', 'protocols', 'assurance', 'packaging']), {
    env: { ...process.env, OPTATE_BACKENDS: 'relaxed,native' },
  }),
);
