//! Cofactor clearing by endomorphism. The result is in the group, but is not the multiple by the cofactor itself.

use crate::group::Group;
use crate::parameters::{Curve, Family};

/// Maps the curve onto G1, or its twist onto G2.
pub fn clear<G: Group>(p: &G) -> G {
    match (G::Curve::FAMILY, G::DIMENSION) {
        (Family::Bn, 2) => *p,
        // u + 3u·ψ + u·ψ² + ψ³ (Fuentes-Castañeda, Knapp and Rodríguez-Henríquez)
        (Family::Bn, _) => {
            let up = &p.mul_u();
            p.endomorphism().add(up).endomorphism().add(&up.double()).add(up).endomorphism().add(up)
        }
        // 1 − u
        (Family::Bls12, 2) => p.sub(&p.mul_u()),
        // (u − 1)(u + ψ) − 1 + 2ψ² (Budroni and Pintore, ePrint 2017/419)
        (Family::Bls12, _) => {
            let image = &p.endomorphism();
            let t = &p.mul_u().add(image);
            t.mul_u().sub(t).sub(p).add(&image.endomorphism().double())
        }
    }
}
