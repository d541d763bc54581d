//! The curves, one declaration each, and the list from which every other mention of them is derived.
//!
//! A curve's type parameter picks the back end.

mod bls12_381;
mod bn254;
mod bn256;
mod fp254bnb;

pub use bls12_381::Bls12_381;
pub use bn254::Bn254;
pub use bn256::Bn256;
pub use fp254bnb::Fp254BNb;

/// Invokes a macro on the list of curves. The crate's public types, the bindings and the TypeScript are made from it.
///
/// Each has its type, its name as an identifier and as a string, its formats for points with the default first, its
/// default layout of GT, and a summary.
#[doc(hidden)]
#[macro_export]
macro_rules! each_curve {
    ($callback:ident) => {
        $callback! {
            {
                Bls12_381, bls12_381, "bls12_381", [Zcash Gnark Arkworks Mcl Evm], Tower,
                "BLS12-381, the curve of Zcash, Ethereum's consensus layer and drand. About 120 bits of security."
            }
            {
                Bn254, bn254, "bn254", [Gnark Arkworks Mcl Evm], Reversed,
                "BN254, also called alt_bn128: the curve of Ethereum's first precompiles and of circom. \
                About 100 bits of security."
            }
            {
                Bn256, bn256, "bn256", [Go], Reversed,
                "The curve of Cloudflare's bn256 package for Go, not go-ethereum's. About 100 bits of security."
            }
            {
                Fp254BNb, fp254bnb, "fp254bnb", [Mcl], LittleEndian,
                "Fp254BNb, which mcl calls BN254. About 100 bits of security."
            }
        }
    };
}
