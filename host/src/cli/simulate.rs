use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::console::Console;
use super::options::settings_from_environment;
use crate::kit::Simulation;

/// No game is this long, even as text.
const LONGEST_REQUEST: usize = 1 << 20;

/// Be the engine of a simulator in a unit test, which starts this by itself
#[derive(Debug, Args)]
#[command(hide = true, after_help = "Example:\n  joust simulate < requests > answers")]
pub struct Simulate;

impl Simulate {
    /// Answers until its input ends. Each message follows its length, as a big-endian `u32`.
    pub fn execute(console: &mut Console) -> Result<()> {
        const CUT_SHORT: &str = "a request to the simulator is cut short";
        let mut simulation = Simulation::new(settings_from_environment()?.builds);
        let (mut requests, mut request) = (io::stdin().lock(), Vec::new());
        while !requests.fill_buf()?.is_empty() {
            let mut length = [0; 4];
            requests.read_exact(&mut length).context(CUT_SHORT)?;
            let length = u32::from_be_bytes(length) as usize;
            ensure!(length <= LONGEST_REQUEST, "this input is no request to the simulator");
            request.resize(length, 0);
            requests.read_exact(&mut request).context(CUT_SHORT)?;
            let answer = simulation.answer(&request);
            console.send(&[&(answer.len() as u32).to_be_bytes()[..], &answer].concat())?;
        }
        Ok(())
    }
}
