//! A group on one of the core's back ends.

use num_bigint::BigUint;
use optate::Error;
use optate::group::Table;

use crate::element::{Element, ladder, uint};
use crate::layout::Format;
use crate::library::{Library, Reference, Term};

pub struct Ours<G> {
    /// The group's first.
    pub format: Format,
    pub generator: G,
}

impl<G: Element> Ours<G> {
    fn read(&self, element: &[u8]) -> G {
        G::read(element, self.format).expect("a member decodes")
    }

    fn write(&self, element: &G) -> Vec<u8> {
        element.write(self.format, false).expect("every format has an uncompressed form")
    }
}

impl<G: Element> Library for Ours<G> {
    fn decode(&self, bytes: &[u8], format: Format) -> Result<Vec<u8>, Error> {
        let result = G::read(bytes, format);
        let written = |result: Result<G, Error>| result.map(|element| self.write(&element));
        assert_eq!(
            written(G::read_in_list(bytes, format)),
            written(result),
            "a list differs: {format:?} {bytes:02x?}"
        );
        let element = result?;
        assert!(element.has_order_r(), "accepted a value outside the group: {format:?} {bytes:02x?}");
        assert!(
            [true, false]
                .into_iter()
                .any(|compressed| element.write(format, compressed).as_deref() == Some(bytes)),
            "accepted a second encoding: {format:?} {bytes:02x?}"
        );
        Ok(self.write(&element))
    }

    fn sums(&self, elements: &[Vec<u8>], terms: &[Term]) -> Vec<(&'static str, Vec<u8>)> {
        // A decoded point has z = 1. Its negative is made the long way, to have another z.
        let signed: Vec<_> = elements.iter().map(|x| self.read(x)).map(|x| [x, x.sub(&x.double())]).collect();
        let (bases, scalars): (Vec<_>, Vec<_>) = terms
            .iter()
            .map(|term| (signed[term.index][usize::from(term.is_negated)], uint(&term.scalar)))
            .unzip();

        let mut sums = G::list_sums(&bases, &scalars);
        if let ([x], [k]) = (&bases[..], &scalars[..]) {
            let rows = &mut vec![[*x; _]; Table::<G>::rows()];
            sums.extend([
                ("mul", x.mul(k)),
                ("mul_vartime", x.mul_vartime(k)),
                ("table", Table::build(x, rows).mul(k)),
            ]);
        }
        sums.iter().map(|(method, sum)| (*method, self.write(sum))).collect()
    }
}

impl<G: Element> Reference for Ours<G> {
    fn member(&self, scalar: &BigUint) -> Vec<u8> {
        self.write(&self.generator.mul_vartime(&uint(scalar)))
    }

    fn candidate(&self, seeds: &mut dyn FnMut() -> BigUint) -> Vec<BigUint> {
        G::candidate(seeds)
    }

    fn encode(&self, element: &[u8], format: Format, compressed: bool) -> Option<Vec<u8>> {
        self.read(element).write(format, compressed)
    }

    fn plain_sum(&self, elements: &[Vec<u8>], scalars: &[BigUint]) -> Vec<u8> {
        let multiples =
            elements.iter().zip(scalars).map(|(x, k)| ladder(G::identity(), &self.read(x), k, G::add));
        self.write(&multiples.fold(G::identity(), |sum, multiple| sum.add(&multiple)))
    }
}
