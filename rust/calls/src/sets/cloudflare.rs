//! What only bn256 has: the map of Cloudflare's package for Go.

use crate::kinds::*;

set! {
    set cloudflare, listed by each_cloudflare_call;

    /// Cloudflare's hashing to G1.
    pub trait CloudflareCalls for Curve {
        /// Maps an integer below p to G1 as Cloudflare's `HashG1` does, in constant time.
        #[runs(stack = Shallow, memory = Wiped)]
        fn map_cloudflare(t: Integer, point: Out<G1Point>);
    }
}
