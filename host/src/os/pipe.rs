//! The way between the host and a worker.

use std::fs::File;
use std::io::{self, Read, Write};

/// One end of a pipe.
#[derive(Debug)]
pub struct Pipe(pub(super) File);

impl Pipe {
    /// The most that every system delivers in one piece.
    pub const PIECE: usize = 512;

    /// Writes all of `bytes`.
    pub fn send(&self, bytes: &[u8]) -> io::Result<()> {
        (&self.0).write_all(bytes)
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }
}
