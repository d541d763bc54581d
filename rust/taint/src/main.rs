//! Runs the addon's calls with their secrets marked as undefined. `npm run test:valgrind` starts it under valgrind.
//!
//! A case passes if its result depends on the secret, and memcheck saw no branch or address that does.

mod memcheck;

use std::process::ExitCode;

use optate::backend::{Backend, Native, Portable};
use optate::curves::{Bls12_381, Bn254, Bn256, Fp254BNb};
use optate::hash::Maps;
use optate_calls::{Scratch, each_call, invoke};

type Call = fn(Scratch, [u32; 4]) -> u32;

macro_rules! table {
    ($($over:ident $name:ident($($argument:ident),*);)*) => {
        fn calls<C: Maps>() -> Vec<(&'static str, Call)> {
            vec![$((stringify!($name), |scratch, [$($argument,)* ..]| invoke!($over $name, C, scratch $(, $argument)*))),*]
        }
    };
}

each_call!(table);

#[repr(C, align(16))]
struct Area([u8; 1 << 18]);

/// One curve on one back end.
struct Subject {
    name: String,
    calls: Vec<(&'static str, Call)>,
    area: Box<Area>,
    passed: usize,
    failed: usize,
}

impl Subject {
    /// Makes a call on the inputs, one after another, and returns its number.
    fn call(&mut self, name: &str, numbers: &[u32], inputs: &[&[u8]]) -> u32 {
        let (_, call) = self.calls.iter().find(|call| call.0 == name).expect("a call of that name");
        let (input, mut arguments) = (inputs.concat(), [0; 4]);
        self.area.0[..input.len()].copy_from_slice(&input);
        arguments[..numbers.len()].copy_from_slice(numbers);
        call(Scratch::new(&mut self.area.0).expect("the area is aligned"), arguments)
    }

    /// Checks a call whose inputs are all secret, and returns `len` bytes of its result. With none, the result is the
    /// call's number. A call named `vartime` is a control, and must be caught.
    fn check(&mut self, name: &str, numbers: &[u32], inputs: &[&[u8]], len: usize) -> Vec<u8> {
        let (before, mut secret) = (memcheck::errors(), inputs.concat());
        memcheck::conceal(&mut secret);
        let mut number = self.call(name, numbers, &[&secret]).to_le_bytes();
        let leaks = memcheck::errors() > before;
        let is_secret = memcheck::reveal(if len == 0 { &mut number } else { &mut self.area.0[..len] });
        let fault = match (leaks, name.ends_with("vartime")) {
            (true, false) => Some("a secret decides a branch or an address"),
            (false, true) => Some("the control was not caught"),
            (false, false) if !is_secret => Some("the result does not depend on the secret"),
            _ => None,
        };
        fault.inspect(|fault| println!("{}, {name}{numbers:?}: {fault}", self.name));
        *(if fault.is_some() { &mut self.failed } else { &mut self.passed }) += 1;
        self.area.0[..len].to_vec()
    }

    /// Key derivation, the splitting and combining of shares, and unblinding. Returns a key.
    fn scalars(&mut self) -> Vec<u8> {
        let key = self.check("secret_reduce", &[], &[&[0xa7; 64]], 32);
        for name in ["secret_add", "secret_sub", "secret_mul", "secret_inv"] {
            self.check(name, &[], &[&key, &[0x5c; 32]], 32);
        }
        key
    }

    /// Multiplies `x` by the key, with and without a table, and returns the product.
    fn group(&mut self, kind: u32, x: &[u8], key: &[u8]) -> Vec<u8> {
        let product = self.check("mul", &[kind], &[key, x], x.len());
        let table_size = self.call("table_size", &[kind], &[]) as usize;
        let table = self.check("table_build", &[kind], &[x], table_size);
        self.check("table_mul", &[kind], &[key, &table], x.len());
        for name in ["add", "sub", "neg", "double"] {
            self.check(name, &[kind], &[x, &product], x.len());
        }
        for name in ["equals", "is_identity"] {
            self.check(name, &[kind], &[x, &product], 0);
        }
        for (format, compressed) in (0..6).flat_map(|format| [(format, 0), (format, 1)]) {
            let len = self.call("encoded_length", &[kind, format, compressed], &[]) as usize;
            if len > 0 {
                self.check("encode", &[kind, format, compressed], &[&product], len);
            }
        }
        product
    }

    /// Signs, as BLS does: hashes to the group, multiplies by the key and encodes. Returns the signature.
    fn points(&mut self, kind: u32, key: &[u8]) -> Vec<u8> {
        let size = self.call("size", &[kind], &[]) as usize;
        let element: &[u8] = &[&[0; 24], &key[..24]].concat();
        let hash = self.check("map", &[kind, 2], &[element; 4], size);
        self.check("map", &[kind, 1], &[element; 2], size);
        if kind == 0 && self.name.starts_with("bn256") {
            self.check("map_cloudflare", &[], &[element], size);
        }
        self.check("to_affine", &[kind], &[&hash], 48);
        self.check("sum", &[kind, 2], &[&hash, &hash], size);
        self.check("mul_vartime", &[kind], &[key, &hash], size);
        self.group(kind, &hash, key)
    }

    /// Identity-based decryption pairs a secret point.
    fn pairings(&mut self, p: &[u8], q: &[u8], key: &[u8]) {
        let [size, lines] =
            [self.call("size", &[2], &[]), self.call("prepared_size", &[], &[])].map(|n| n as usize);
        let prepared = self.check("prepare", &[], &[q], lines);
        let f = self.check("miller_loop", &[2, 0b10, 0], &[p, q, p, &prepared], size);
        self.check("miller_mul", &[], &[&f, &f], size);
        let e = self.check("final_exponentiation", &[], &[&f], size);
        self.group(2, &e, key);
    }
}

/// Returns how many cases failed.
fn check<B: Backend>(backend: &str) -> usize {
    let cloudflare: Call = |scratch, _| invoke!(curve map_cloudflare, Bn256<B>, scratch);
    let curves = [
        ("bls12_381", calls::<Bls12_381<B>>()),
        ("bn254", calls::<Bn254<B>>()),
        ("bn256", [calls::<Bn256<B>>(), vec![("map_cloudflare", cloudflare)]].concat()),
        ("fp254bnb", calls::<Fp254BNb<B>>()),
    ];
    let failures = curves.map(|(curve, calls)| {
        let (name, area) = (format!("{curve} on {backend}"), Box::new(Area([0; _])));
        let mut subject = Subject { name, calls, area, passed: 0, failed: 0 };
        let key = &subject.scalars();
        let (p, q) = (subject.points(0, key), subject.points(1, key));
        subject.pairings(&p, &q, key);
        println!("{}: {} passed, {} failed", subject.name, subject.passed, subject.failed);
        subject.failed
    });
    failures.iter().sum()
}

fn main() -> ExitCode {
    if !memcheck::is_running() {
        println!("This runs under valgrind, on x86-64.");
        return ExitCode::FAILURE;
    }
    // valgrind executes ADX, though its processor does not announce it.
    ExitCode::from(u8::from(check::<Portable>("portable") + check::<Native>("x86_64") > 0))
}
