//! Numbers of any length, for the comparisons that an `f64` cannot decide.

use std::cmp::Reverse;

/// A number with all its digits. Its order is the numeric one, with NaN last.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Exact(Value);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Value {
    Negative(Reverse<Magnitude>),
    Zero,
    Positive(Magnitude),
    Nan,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Magnitude {
    /// `0.digits * 10^exponent`, with no zero at either end of the digits.
    Finite {
        exponent: i128,
        digits: Vec<u8>,
    },
    Infinite,
}

impl Exact {
    /// Reads a valid number in the plain spelling, such as `-1.50e+3`.
    pub(super) fn parse(spelling: &[u8]) -> Self {
        let (negative, unsigned) = split_sign(spelling);
        let magnitude = match unsigned.first() {
            Some(b'n' | b'N') => return Self(Value::Nan),
            Some(b'i' | b'I') => Some(Magnitude::Infinite),
            _ => finite(unsigned),
        };
        Self(match magnitude {
            None => Value::Zero,
            Some(magnitude) if negative => Value::Negative(Reverse(magnitude)),
            Some(magnitude) => Value::Positive(magnitude),
        })
    }
}

/// The magnitude of an unsigned decimal, unless it is zero.
fn finite(decimal: &[u8]) -> Option<Magnitude> {
    let mut parts = decimal.splitn(2, |byte| byte.eq_ignore_ascii_case(&b'e'));
    let mantissa = parts.next()?;
    let (negative, power) = split_sign(parts.next().unwrap_or_default());
    let power = power
        .iter()
        .fold(0_i128, |sum, digit| sum.saturating_mul(10).saturating_add(i128::from(digit - b'0')));
    let power = if negative { -power } else { power };

    let is_significant = |byte: &u8| matches!(byte, b'1'..=b'9');
    let first = mantissa.iter().position(is_significant)?;
    let last = mantissa.iter().rposition(is_significant)?;
    let point = mantissa.iter().position(|&byte| byte == b'.').unwrap_or(mantissa.len());
    let places = point as i128 - first as i128 + i128::from(first > point);
    let mut digits = mantissa[first..=last].to_vec();
    digits.retain(u8::is_ascii_digit);
    Some(Magnitude::Finite { exponent: power.saturating_add(places), digits })
}

fn split_sign(number: &[u8]) -> (bool, &[u8]) {
    match number {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] | rest => (false, rest),
    }
}

#[cfg(test)]
mod tests {
    use super::Exact;

    #[test]
    fn order_is_numeric_and_ignores_spelling() {
        let ascending = [
            "-inf -Infinity",
            "-1e400",
            "-10 -1e1 -010.0",
            "-1e-400",
            "0 -0 +0.00 0e99",
            "0.05 .050 5e-2",
            "0.1",
            "0.10000000000000000000001",
            "10.5 1.05E+1 0.0105e3",
            "100 100. 1e2",
            "1e400",
            "INF",
            "nan -NaN",
        ];
        let ranked = ascending.iter().enumerate();
        let ranked = ranked.flat_map(|(rank, equals)| equals.split(' ').map(move |it| (rank, it)));
        for (rank_a, a) in ranked.clone() {
            for (rank_b, b) in ranked.clone() {
                let order = Exact::parse(a.as_bytes()).cmp(&Exact::parse(b.as_bytes()));
                assert_eq!(order, rank_a.cmp(&rank_b), "{a} against {b}");
            }
        }
    }
}
