export * from 'optate/compat/snarkjs';
