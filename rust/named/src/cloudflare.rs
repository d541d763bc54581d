//! The call that only bn256 has.

use optate::backend::Backend;
use optate::curves::Bn256;
use optate::field::PlainField;
use optate::group::G1;
use optate::hash::{FouqueTibouchi, Map};
use optate::integer::Uint;
use optate::parameters::Base;
use optate_calls::sets::cloudflare::CloudflareCalls;

use crate::On;
use crate::arguments::IntegerBytes;

impl<B: Backend> CloudflareCalls for On<Bn256<B>> {
    fn map_cloudflare(&self, t: &IntegerBytes, point: &mut G1<Bn256<B>>) {
        let t = Base::<Bn256<B>>::from_coordinates(&[Uint::from_be_bytes(t), Uint::ZERO]);
        *point = FouqueTibouchi::map_to_group(&[t]);
    }
}
