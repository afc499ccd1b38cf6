//! A policy between `mono`, which copies every function, and `dict`, which copies none.

use dictlab::{Candidate, Decision, Policy};

pub struct SmallCopies {
    /// In operations of Core.
    pub largest: usize,
}

impl Policy for SmallCopies {
    fn decide(&self, candidate: &Candidate) -> Decision {
        match candidate.callee {
            Some(callee) if callee.body.size_up_to(self.largest) > self.largest => {
                Decision::Keep(format!("it has more than {} operations", self.largest))
            }
            _ => Decision::Copy,
        }
    }
}
