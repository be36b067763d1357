/// Whether `keys` rises and then falls, or is a rotation of a sequence that does. Ties count as
/// either.
///
/// ```
/// use sortwire_network::is_bitonic;
///
/// assert!(is_bitonic(&[2, 5, 8, 6, 1]));
/// assert!(is_bitonic(&[7, 4, 1, 3, 6]));
/// assert!(!is_bitonic(&[1, 3, 2, 4]));
/// ```
pub fn is_bitonic<T: Ord>(keys: &[T]) -> bool {
    // Once round the cycle there is one peak and one valley, so the slope turns at most twice.
    let successors = keys.iter().cycle().skip(1);
    let slopes = keys.iter().zip(successors).map(|(a, b)| a.cmp(b));
    let slopes = slopes.filter(|slope| slope.is_ne());
    let turns = slopes.clone().zip(slopes.skip(1)).filter(|(a, b)| a != b);
    turns.count() <= 2
}
