//! Independent jobs, which share every core where the `parallel` feature gives threads.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::prelude::*;

/// Each job's result, in the jobs' order.
pub fn map<Job: Send, Done: Send>(jobs: Vec<Job>, work: impl Fn(Job) -> Done + Send + Sync) -> Vec<Done> {
    #[cfg(feature = "parallel")]
    let jobs = jobs.into_par_iter();
    #[cfg(not(feature = "parallel"))]
    let jobs = jobs.into_iter();
    jobs.map(work).collect()
}
