//! Loops that are always unrolled, so that an array of vectors can live in registers.
//!
//! Without optimisation they stay loops. Every unrolled temporary would get a stack slot of its
//! own, and a kernel would overflow a small stack.

/// `unroll!(COUNT, |i| body)` runs `body` for each `i` below a constant of at most 16.
macro_rules! unroll {
    ($count:tt, |$i:ident| $body:expr) => {
        $crate::unroll::Count::<$count>::each(&mut $crate::unroll::closure(
            #[inline(always)]
            |$i: usize| $body,
        ))
    };
}

pub(crate) use unroll;

/// `each_constant!(COUNT, |I| body)` runs `body` for each `const I` below a count of at most 6.
macro_rules! each_constant {
    ($count:expr, |$I:ident| $body:expr) => {
        each_constant!($count, |$I| $body; 0 1 2 3 4 5)
    };
    ($count:expr, |$I:ident| $body:expr; $($i:literal)*) => {$(
        if const { $count > $i } {
            const $I: usize = $i;
            $body;
        }
    )*};
}

pub(crate) use each_constant;

/// Stable Rust allows an attribute on a closure only where it is an argument.
#[inline(always)]
pub fn closure<R, F: FnMut(usize) -> R>(body: F) -> F {
    body
}

pub struct Count<const N: usize>;

impl<const N: usize> Count<N> {
    // As constants, these keep the calls that do not happen from being compiled at all.
    const HAS_16: bool = N == 16;
    const HAS_8: bool = N & 8 != 0;
    const HAS_4: bool = N & 4 != 0;
    const HAS_2: bool = N & 2 != 0;
    const HAS_1: bool = N & 1 != 0;
    const STAYS_A_LOOP: bool = cfg!(unoptimized) || N > 16;

    /// `body` is borrowed so that no call needs code to drop it on a panic.
    #[inline(always)]
    pub fn each(body: &mut impl FnMut(usize)) {
        macro_rules! calls {
            ($($when:ident $after:literal: $($i:literal)*;)*) => {$(
                if Self::$when {
                    $(body((N & $after) + $i);)*
                }
            )*};
        }
        if Self::STAYS_A_LOOP {
            for i in 0..N {
                body(i);
            }
        } else {
            calls! {
                HAS_16 0: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15;
                HAS_8 0: 0 1 2 3 4 5 6 7;
                HAS_4 8: 0 1 2 3;
                HAS_2 12: 0 1;
                HAS_1 14: 0;
            }
        }
    }
}
