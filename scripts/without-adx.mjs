// Runs the addon under qemu on an x86-64 processor without ADX, where it must fall back to plain Rust. For Linux.
import { main, output } from './shell.mjs';
import { OLD_PROCESSOR } from './toolchain.mjs';

main(async () => {
  const args = ['--print', "require('optate/native').bls12_381.GT.generator.toHex()"];
  const [qemu, ...flags] = OLD_PROCESSOR;
  const real = output(process.execPath, args);
  const emulated = output(qemu, [...flags, process.execPath, ...args]);
  if (!real || emulated !== real) throw new Error('Without ADX, the addon failed or gave another pairing.');
  console.log('Without ADX, the addon gives the same pairing.');
});
