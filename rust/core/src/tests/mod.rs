//! Each test is written once, and runs for every curve on every back end.

mod bounds;
mod field;
mod group;
mod hash;
pub mod oracle;
mod pairing;
mod parameters;
mod vectors;

macro_rules! suite {
    ($($name:ident: $curve:ident<$backend:ty>;)*) => {$(
        mod $name {
            use crate::backend::*;
            use crate::curves::*;

            suite!(@tests $curve<$backend>, $backend:
                bounds::formulas_take_worst_case_operands,
                bounds::an_understated_weight_is_caught,
                field::base_fields_match_big_integers,
                field::division_steps_hold_on_many_inputs,
                field::tower_matches_polynomials,
                group::addition_matches_affine_formulas,
                group::multiplications_match_double_and_add,
                group::msm_matches_the_plain_sum,
                group::outsiders_are_refused,
                hash::maps_land_in_the_group,
                pairing::final_exponentiation_is_the_declared_power,
                pairing::products_match_single_pairings,
                pairing::matches_other_libraries
            );
        }
    )*};
    (@tests $curve:ty, $backend:ty: $($module:ident::$test:ident),*) => {$(
        #[test]
        fn $test() {
            if super::oracle::runs_here::<$backend>() {
                super::$module::$test::<$curve>();
            }
        }
    )*};
}

suite! {
    bls12_381_native: Bls12_381<Native>;
    bls12_381_portable: Bls12_381<Portable>;
    bn254_native: Bn254<Native>;
    bn254_portable: Bn254<Portable>;
    bn256_native: Bn256<Native>;
    bn256_portable: Bn256<Portable>;
    fp254bnb_native: Fp254BNb<Native>;
    fp254bnb_portable: Fp254BNb<Portable>;
}

/// The scalar field is on the portable kernels whatever the back end, so once for each curve is enough.
#[test]
fn scalars_match_big_integers() {
    use crate::curves::*;
    field::scalars_match_big_integers::<Bls12_381>();
    field::scalars_match_big_integers::<Bn254>();
    field::scalars_match_big_integers::<Bn256>();
    field::scalars_match_big_integers::<Fp254BNb>();
}

// These model WebAssembly's lanes alike on every host, so `scripts/emulated.mjs` leaves them out.
#[cfg(not(emulated))]
suite! {
    bls12_381_relaxed: Bls12_381<Relaxed>;
    bls12_381_simd128: Bls12_381<Simd128>;
    bn254_relaxed: Bn254<Relaxed>;
    bn254_simd128: Bn254<Simd128>;
    bn256_relaxed: Bn256<Relaxed>;
    bn256_simd128: Bn256<Simd128>;
    fp254bnb_relaxed: Fp254BNb<Relaxed>;
    fp254bnb_simd128: Fp254BNb<Simd128>;
}
