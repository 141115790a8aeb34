//! `run-job JOB` prints the transcript of a job.

use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: run-job JOB")?;
    print!("{}", ratchet_targets::run_json(&fs::read(path)?)?);
    Ok(())
}
