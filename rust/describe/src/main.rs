//! Prints the sets of calls, the numbers and the curves as JSON. `scripts/generate` turns that into TypeScript.

use std::fmt::Debug;

use optate::backend::{Modulus, Portable};
use optate::integer::Uint;
use optate::parameters::{Base, ScalarField};
use optate_calls::description::{Call, Kind};
use optate_calls::numbers::{Format, GroupId, Reason};
use optate_calls::sets;
use optate_named::formats::{gt_format, point_format};
use serde_json::{Value, json};

fn variant(value: &impl Debug) -> String {
    format!("{value:?}")
}

fn variants<T: Debug>(values: &[T]) -> Vec<String> {
    values.iter().map(variant).collect()
}

fn hex(integer: &Uint) -> String {
    let digits = String::from_iter(integer.0.iter().rev().map(|word| format!("{word:016x}")));
    format!("0x{}", digits.trim_start_matches('0'))
}

fn kind(Kind { name, item }: &Kind) -> Value {
    json!({ "name": name, "item": item.map(kind) })
}

fn call(call: &Call) -> Value {
    let arguments = call.arguments.iter().map(|(name, of)| json!({ "name": name, "kind": kind(of) }));
    json!({
        "name": call.name,
        "doc": Vec::from_iter(call.doc.iter().map(|line| line.trim())),
        "subject": variant(&call.subject),
        "stack": variant(&call.stack),
        "memory": variant(&call.memory),
        "arguments": Vec::from_iter(arguments),
        "reply": call.reply,
    })
}

/// The public format that `is_wanted` picks first.
fn find_format(candidates: &[Format], is_wanted: impl Fn(Format) -> bool) -> Option<Format> {
    candidates.iter().copied().find(|&format| is_wanted(format))
}

fn curve<C: optate::Curve>(name: &str, summary: &str) -> Value {
    let point_formats = Vec::from_iter(C::POINT_FORMATS.iter().map(|&wanted| {
        find_format(Format::ALL, |format| point_format(format) == Some(wanted))
            .expect("each has a public name")
    }));
    // Several names can mean one layout of GT. That of the default format for points is preferred.
    let names = [&point_formats[..1], Format::ALL].concat();
    let default_gt_format = find_format(&names, |format| gt_format(format) == Some(C::GT_FORMAT));
    json!({
        "name": name,
        "summary": summary,
        "p": hex(&Base::<C::On<Portable>>::P),
        "r": hex(&ScalarField::<C::On<Portable>>::P),
        "pointFormats": variants(&point_formats),
        "defaultGTFormat": variant(&default_gt_format.expect("each layout has a public name")),
    })
}

fn main() {
    macro_rules! curves {
        ($({ $Curve:ident, $module:ident, $name:literal, $formats:tt, $gt:ident, $summary:literal })*) => {
            vec![$(curve::<optate::$Curve>($name, $summary)),*]
        };
    }
    let sets = sets::ALL
        .iter()
        .map(|set| json!({ "name": set.name, "calls": Vec::from_iter(set.calls.iter().map(call)) }));
    let point_formats = Vec::from_iter(Format::ALL.iter().filter(|&&format| point_format(format).is_some()));
    let gt_formats = Vec::from_iter(Format::ALL.iter().filter(|&&format| gt_format(format).is_some()));
    let curves = optate::each_curve!(curves);
    let description = json!({
        "sets": Vec::from_iter(sets),
        "groups": variants(GroupId::ALL),
        "formats": variants(Format::ALL),
        "pointFormats": variants(&point_formats),
        "gtFormats": variants(&gt_formats),
        "reasons": variants(Reason::ALL),
        "curves": curves,
    });
    println!("{description:#}");
}
