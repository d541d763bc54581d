export * from './common.js';
export * from './generated/full/index.js';
