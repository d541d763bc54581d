//! Runs the addon's calls with their secrets marked as undefined. `npm run test:valgrind` starts it under valgrind.
//!
//! A case passes if its result depends on the secret, and memcheck saw no branch or address that does.

mod memcheck;

use std::process::ExitCode;

use optate::backend::{Backend, Native, Portable};
use optate_calls::ALIGNMENT;
use optate_calls::numbers::Format;
use optate_calls::numbers::GroupId::{self, G1, G2, GT};
use optate_calls::request::Request;
use optate_named::table::{self, Call};

/// Room for the largest result, which is a table for GT.
const ROOM: usize = 1 << 18;

/// The arguments of a call that takes only these values, all of them secret.
fn secrets(values: &[&[u8]]) -> Request {
    values.iter().fold(Request::default(), |request, value| {
        let mut secret = value.to_vec();
        memcheck::conceal(&mut secret);
        request.value(&secret)
    })
}

/// A list that has one item `count` times.
fn list_of(item: &Request, count: usize) -> Request {
    Request::default().list(&vec![item.clone(); count])
}

/// One curve on one back end.
struct Subject {
    name: String,
    calls: Vec<Call>,
    passed: usize,
    failed: usize,
}

impl Subject {
    fn find(&self, name: &str) -> Option<&Call> {
        self.calls.iter().find(|call| call.name == name)
    }

    /// Makes a call, and returns its reply and its outputs.
    fn call(&self, name: &str, group: GroupId, request: &Request) -> (u32, Vec<u8>) {
        let call = self.find(name).expect("a call of that name");
        request.run(ROOM, |scratch| (call.entry)(group as u32, scratch))
    }

    /// The reply of a call that takes no arguments.
    fn ask(&self, name: &str, group: GroupId) -> usize {
        self.call(name, group, &Request::default()).0 as usize
    }

    /// Checks a call, and returns `len` bytes of its outputs. If `len` is 0, its result is its reply.
    /// A call named `vartime` is a control, and must be caught.
    fn check(&mut self, name: &str, group: GroupId, request: &Request, len: usize) -> Vec<u8> {
        let errors_before = memcheck::errors();
        let (reply, mut outputs) = self.call(name, group, request);
        outputs.truncate(len);
        self.judge(name, group, errors_before, reply, outputs)
    }

    /// Checks a call that changes its first argument, which is a vector of `len` bytes, and returns that vector.
    fn check_in_place(&mut self, name: &str, request: &Request, len: usize) -> Vec<u8> {
        let errors_before = memcheck::errors();
        let entry = self.find(name).expect("a call of that name").entry;
        let (reply, area) = request.run_in_place(0, |scratch| entry(G1 as u32, scratch));
        self.judge(name, G1, errors_before, reply, area[ALIGNMENT..][..len].to_vec())
    }

    /// Counts a call that has just been made as passed or failed, and returns its outputs.
    fn judge(
        &mut self,
        name: &str,
        group: GroupId,
        errors_before: usize,
        reply: u32,
        mut outputs: Vec<u8>,
    ) -> Vec<u8> {
        let leaks = memcheck::errors() > errors_before;
        let reply = &mut reply.to_le_bytes();
        let is_secret = memcheck::reveal(if outputs.is_empty() { reply } else { &mut outputs });
        let fault = match (leaks, name.ends_with("vartime")) {
            (true, false) => Some("a secret decides a branch or an address"),
            (false, true) => Some("the control was not caught"),
            (false, false) if !is_secret => Some("the result does not depend on the secret"),
            _ => None,
        };
        fault.inspect(|fault| println!("{}, {name} in {group:?}: {fault}", self.name));
        *(if fault.is_some() { &mut self.failed } else { &mut self.passed }) += 1;
        outputs
    }

    /// Key derivation, the splitting and combining of shares, and unblinding. Returns a key.
    fn scalars(&mut self) -> Vec<u8> {
        let key = self.check("secret_reduce", G1, &secrets(&[&[0xa7; 32], &[0xa7; 32]]), 32);
        for name in ["secret_add", "secret_sub", "secret_mul"] {
            self.check(name, G1, &secrets(&[&key, &[0x5c; 32]]), 32);
        }
        self.check("secret_inv", G1, &secrets(&[&key]), 32);
        let keys = &list_of(&secrets(&[&key]), 2);
        self.check("secret_horner", G1, &keys.clone().and(keys).and(keys).list_header(2, 64), 64);
        key
    }

    /// Arithmetic and transforms on a vector of four scalars. Inversion and decoding show which item they refuse.
    fn scalar_vectors(&mut self, key: &[u8]) {
        let len = 4 * self.ask("scalar_item_size", G1);
        let vector = |limbs: &[u8]| Request::default().word(len as u32).and(&secrets(&[limbs]));
        let limbs = &[&key[..24], &[0; 8]].concat().repeat(4);
        for name in ["scalars_add", "scalars_sub", "scalars_mul"] {
            self.check_in_place(name, &vector(limbs).and(&vector(limbs)), len);
        }
        let generator = &[&[0; 31][..], &[self.ask("default_generator", G1) as u8]].concat();
        for inverse in [0, 1] {
            self.check_in_place(
                "scalars_transform",
                &vector(limbs).value(generator).value(generator).word(inverse),
                len,
            );
        }
        self.check("scalars_evaluate", G1, &vector(limbs).and(&secrets(&[key, key])), 32);
    }

    /// Multiplies `x` by the key, with and without a table, and returns the product.
    fn group(&mut self, group: GroupId, x: &[u8], key: &[u8]) -> Vec<u8> {
        let product = self.check("mul", group, &secrets(&[x, key]), x.len());
        let table = self.check("table_build", group, &secrets(&[x]), self.ask("table_size", group));
        self.check("table_mul", group, &secrets(&[&table, key]), x.len());
        for name in ["add", "sub"] {
            self.check(name, group, &secrets(&[x, &product]), x.len());
        }
        for name in ["neg", "double"] {
            self.check(name, group, &secrets(&[x]), x.len());
        }
        self.check("equals", group, &secrets(&[x, &product]), 0);
        self.check("is_identity", group, &secrets(&[x]), 0);
        for &format in Format::ALL {
            for compressed in [0, 1] {
                let with_form = |request: Request| request.word(format as u32).word(compressed);
                let (len, _) = self.call("encoded_length", group, &with_form(Request::default()));
                if len > 0 {
                    self.check("encode", group, &with_form(secrets(&[&product])), ALIGNMENT + len as usize);
                }
            }
        }
        product
    }

    /// Signs, as BLS does: hashes to the group, multiplies by the key and encodes. Returns the signature.
    fn points(&mut self, group: GroupId, key: &[u8]) -> Vec<u8> {
        let size = self.ask("size", group);
        let integer: &[u8] = &[&[0; 24], &key[..24]].concat();
        let coordinate = secrets(&vec![integer; self.ask("degree", group)]);
        let map = |firsts, seconds| {
            list_of(&coordinate, firsts)
                .and(&list_of(&coordinate, seconds))
                .list_header(firsts, firsts * size)
        };
        let hash = self.check("map", group, &map(1, 1), size);
        self.check("map", group, &map(1, 0), size);
        self.check("map", group, &map(3, 3), size);
        if group == G1 && self.find("map_cloudflare").is_some() {
            self.check("map_cloudflare", group, &secrets(&[integer]), size);
        }
        self.check("to_affine", group, &secrets(&[&hash]), integer.len());
        self.check("sum", group, &list_of(&secrets(&[&hash]), 2), size);
        self.check("mul_vartime", group, &secrets(&[&hash, key]), size);
        self.group(group, &hash, key)
    }

    /// Identity-based decryption pairs a secret point.
    fn pairings(&mut self, p: &[u8], q: &[u8], key: &[u8]) {
        let size = self.ask("size", GT);
        let prepared = self.check("prepare", G1, &secrets(&[q]), self.ask("prepared_size", G1));
        let pair = |is_prepared, q| Request::default().word(is_prepared).and(&secrets(&[p, q]));
        let pairs = Request::default().list(&[pair(0, q), pair(1, &prepared)]);
        let f = self.check("miller_loop", G1, &pairs, size);
        self.check(
            "miller_loop",
            G1,
            &Request::default().list(&[vec![pair(0, q); 32], vec![pair(1, &prepared)]].concat()),
            size,
        );
        self.check("miller_mul", G1, &secrets(&[&f, &f]), size);
        self.check("final_exponentiation", G1, &secrets(&[&f]), size);
        let e = self.check("pairing_product", G1, &pairs, size);
        self.group(GT, &e, key);
    }
}

/// Returns how many cases failed.
fn check<B: Backend>(backend: &str) -> usize {
    let failures = table::curves::<B>().into_iter().map(|curve| {
        let name = format!("{} on {backend}", curve.name);
        let mut subject = Subject { name, calls: curve.calls, passed: 0, failed: 0 };
        let key = &subject.scalars();
        subject.scalar_vectors(key);
        let p = subject.points(G1, key);
        let q = subject.points(G2, key);
        subject.pairings(&p, &q, key);
        println!("{}: {} passed, {} failed", subject.name, subject.passed, subject.failed);
        subject.failed
    });
    failures.sum()
}

fn main() -> ExitCode {
    if !memcheck::is_running() {
        println!("This runs under valgrind, on x86-64.");
        return ExitCode::FAILURE;
    }
    // valgrind executes ADX, though its processor does not announce it.
    ExitCode::from(u8::from(check::<Portable>("portable") + check::<Native>("x86_64") > 0))
}
