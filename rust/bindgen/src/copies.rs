//! Replaces each short `memory.copy` of a fixed length by a call of a function that moves whole vectors.
//!
//! LLVM writes a `memory.copy` for any assignment of more than 64 bytes, such as that of one field element, and has no
//! option not to. V8 leaves WebAssembly to run one, which takes about as long as a product.

use std::collections::BTreeMap;

use walrus::ir::{self, Instr, InstrSeq, LoadKind, MemArg, StoreKind, Value, VisitorMut};
use walrus::{FunctionBuilder, FunctionId, MemoryId, Module, ValType};

/// The bytes in a vector.
const VECTOR: u32 = 16;

/// The longest copy that is replaced: a point of G2. Engines copy more than this faster themselves.
const LONGEST: u32 = 384;

/// Adds a function from a destination and a source that copies `length` bytes. It reads them all before it writes any,
/// since the two ranges may overlap.
fn add_copier(module: &mut Module, memory: MemoryId, length: u32) -> FunctionId {
    let [to, from] = [(); 2].map(|()| module.locals.add(ValType::I32));
    let offsets =
        (0..length).step_by(VECTOR as usize).map(|offset| MemArg { align: 1, offset: offset.into() });
    let mut builder = FunctionBuilder::new(&mut module.types, &[ValType::I32; 2], &[]);
    let mut body = builder.func_body();
    for offset in offsets.clone() {
        body.local_get(to).local_get(from).load(memory, LoadKind::V128, offset);
    }
    for offset in offsets.rev() {
        body.store(memory, StoreKind::V128, offset);
    }
    builder.finish(vec![to, from], &mut module.funcs)
}

/// The function that copies each length.
struct Copiers(BTreeMap<i32, FunctionId>);

impl VisitorMut for Copiers {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        // Of two neighbours, the later is dropped once the earlier has become the call.
        sequence.instrs.dedup_by(|(later, _), (earlier, _)| {
            let (Instr::Const(ir::Const { value: Value::I32(length) }), Instr::MemoryCopy(_)) =
                (&*earlier, later)
            else {
                return false;
            };
            self.0.get(length).map(|&func| *earlier = Instr::Call(ir::Call { func })).is_some()
        });
    }
}

/// Rewrites a module that may use SIMD. The copiers that it does not call are left for wasm-opt to remove.
pub fn replace(module: &mut Module) -> walrus::Result<()> {
    let memory = module.get_memory_id()?;
    let lengths = (VECTOR..=LONGEST).step_by(VECTOR as usize);
    let mut copiers =
        Copiers(lengths.map(|length| (length as i32, add_copier(module, memory, length))).collect());
    for (_, function) in module.funcs.iter_local_mut() {
        ir::dfs_pre_order_mut(&mut copiers, function, function.entry_block());
    }
    Ok(())
}
