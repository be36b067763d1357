//! The comparator of each kind of job. A rank is `a` or `b`, and what travels with it `i` or `j`.

use crate::Operation;
use crate::kernel::Function;
use crate::kernel::Type::{Bool, Register, Word};

/// `order` is a comparator between two registers.
pub fn order(operation: Operation) -> Function {
    let ranks = "let least = min(*a, *b);\n*b = max(*a, *b);\n*a = least;";
    let with_payloads = |test| {
        let body = format!(
            "let swap = {test};
             let front = select(*i, *j, swap);
             *j = select(*j, *i, swap);
             *i = front;
             {ranks}"
        );
        (vec!["a", "i", "b", "j"], body)
    };
    let (names, body) = match operation {
        Operation::Sort => (vec!["a", "b"], ranks.into()),
        // Padding begins at the end and never leaves it, since ties do not swap.
        Operation::UnstablePairs => with_payloads("*b < *a"),
        _ => with_payloads("before(*b, *j, *a, *i)"),
    };
    let parameters = names.into_iter().map(|name| (name, Register)).collect();
    Function { comment: "A comparator.", name: "order", parameters, returns: false, body }
}

/// `meet` is one end of a comparator between two threads.
pub fn meet(operation: Operation) -> Function {
    let keep = "select(max(*a, b), min(*a, b), is_low)";
    let body = match operation {
        Operation::Sort => format!("*a = {keep};"),
        Operation::UnstablePairs => {
            format!("let kept = {keep};\n*i = select(j, *i, kept == *a);\n*a = kept;")
        }
        _ => "let swap = before(b, j, *a, *i) == is_low;
              *a = select(*a, b, swap);
              *i = select(*i, j, swap);"
            .into(),
    };
    let parameters = match operation {
        Operation::Sort => vec![("a", Register), ("b", Word), ("is_low", Bool)],
        _ => vec![("a", Register), ("i", Register), ("b", Word), ("j", Word), ("is_low", Bool)],
    };
    let comment = "One end of a comparator whose other end is in another thread.";
    Function { comment, name: "meet", parameters, returns: false, body }
}
