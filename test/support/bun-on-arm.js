// Runs before the tests in scripts/arm.mjs. blst is installed for another processor, so the tests against it are skipped.
import { mock } from 'bun:test';

mock.module('@chainsafe/blst', () => ({ default: undefined }));
