export * from './common.js';
export * from './generated/lite/index.js';
