//! Independent jobs, which share every core where the `parallel` feature gives threads.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::prelude::*;

/// Each job's result, in the jobs' order.
pub fn map<Job: Send, Done: Send>(jobs: Vec<Job>, work: impl Fn(Job) -> Done + Send + Sync) -> Vec<Done> {
    // Starting the threads takes longer than many a lone job.
    #[cfg(feature = "parallel")]
    if jobs.len() > 1 {
        return jobs.into_par_iter().map(work).collect();
    }
    jobs.into_iter().map(work).collect()
}
