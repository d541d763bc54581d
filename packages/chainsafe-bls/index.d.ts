export * from 'optate/compat/chainsafe-bls';
export { default } from 'optate/compat/chainsafe-bls';
