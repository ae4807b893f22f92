//! Short decimal numbers. Most of a PDF is numbers, and `{:.2}` is several times slower.

const POWERS: [u64; 10] =
    [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000];

/// Viewers need not accept larger numbers.
const LIMIT: f64 = i32::MAX as f64;

/// How many decimals keep the error of rounding below `tolerance`.
pub fn decimals_for(tolerance: f64) -> usize {
    POWERS.iter().position(|&power| 0.5 / power as f64 <= tolerance).unwrap_or(POWERS.len() - 1)
}

/// Appends `value` and a space, with no needless zero. `decimals` comes from [`decimals_for`].
pub fn push(out: &mut Vec<u8>, value: f64, decimals: usize) {
    let mut rest = (value.clamp(-LIMIT, LIMIT).abs() * POWERS[decimals] as f64 + 0.5) as u64;
    if rest == 0 {
        return out.extend_from_slice(b"0 ");
    }
    let mut digits = [b' '; 24];
    let mut start = digits.len() - 1;
    let mut prepend = |byte: u8| {
        start -= 1;
        digits[start] = byte;
    };
    let mut has_fraction = false;
    for _ in 0..decimals {
        has_fraction |= !rest.is_multiple_of(10);
        if has_fraction {
            prepend(b'0' + (rest % 10) as u8);
        }
        rest /= 10;
    }
    if has_fraction {
        prepend(b'.');
    }
    while rest > 0 {
        prepend(b'0' + (rest % 10) as u8);
        rest /= 10;
    }
    if value < 0.0 {
        prepend(b'-');
    }
    out.extend_from_slice(&digits[start..]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_as_short_as_they_can_be() {
        let mut out = Vec::new();
        for value in [0.0, -0.001, 0.05, -0.5, 100.0, 12.345, 9.999, f64::NAN, f64::INFINITY] {
            push(&mut out, value, 2);
        }
        assert_eq!(String::from_utf8(out).unwrap(), "0 0 .05 -.5 100 12.35 10 0 2147483647 ");
    }

    #[test]
    fn decimals_follow_the_tolerance() {
        assert_eq!([1.0, 0.05, 0.02, 0.0, f64::NAN].map(decimals_for), [0, 1, 2, 9, 9]);
    }
}
