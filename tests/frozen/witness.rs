//! The state and the lifecycle of both Rust entries. Never update this file.

use std::ffi::c_char;
use std::io::{self, Write};
use std::ptr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use joust_plugin_api::{Failure, Instance, Lifecycle, RawBudget};

/// With this much memory, the entry fails when it is first asked to act.
const FATAL_MEMORY: u64 = 300 << 20;

static FAILED: AtomicBool = AtomicBool::new(false);
/// What it says comes out only when the host calls `flush`.
static UNFLUSHED: Mutex<String> = Mutex::new(String::new());

#[derive(Default)]
pub struct Witness {
    pub digest: u32,
    doomed: bool,
}

impl Witness {
    /// # Safety
    ///
    /// `instance` must come from `create`, and be in no other call.
    pub unsafe fn of<'a>(instance: *mut Instance) -> &'a mut Self {
        // SAFETY: the caller's promise.
        unsafe { &mut *instance.cast() }
    }

    pub fn see(&mut self, words: impl IntoIterator<Item = u32>) {
        for word in words {
            self.digest = (self.digest.rotate_left(5) ^ word).wrapping_mul(16_777_619);
        }
    }

    pub fn say(&self, call: &str) {
        *UNFLUSHED.lock().unwrap() += &format!("{:08x} {call}\n", self.digest);
    }

    pub fn begin(&mut self, budget: RawBudget) {
        self.doomed = budget.memory_bytes == FATAL_MEMORY;
        self.say(&format!("budget {} {}", budget.cpu_micros, budget.memory_bytes));
    }

    pub fn answer(&self, code: u32) -> u32 {
        FAILED.store(self.doomed, Ordering::Relaxed);
        if self.doomed { u32::MAX } else { code }
    }
}

pub fn lifecycle<Table>() -> Lifecycle {
    Lifecycle {
        version: 1,
        size: size_of::<Table>() as u32,
        create: Some(create),
        destroy: Some(destroy),
        name: Some(name),
        take_failure: Some(take_failure),
        flush: Some(flush),
    }
}

extern "C" fn create() -> *mut Instance {
    Box::into_raw(Box::<Witness>::default()).cast()
}

unsafe extern "C" fn destroy(instance: *mut Instance) {
    // SAFETY: the host destroys what `create` returned, once.
    unsafe { Box::from_raw(instance.cast::<Witness>()) }.say("destroy");
}

extern "C" fn name(_: *mut Instance) -> *const c_char {
    c"Témoin".as_ptr()
}

extern "C" fn take_failure() -> Failure {
    if FAILED.swap(false, Ordering::Relaxed) {
        Failure { message: c"as planned".as_ptr(), location: c"witness:1:2".as_ptr() }
    } else {
        Failure { message: ptr::null(), location: ptr::null() }
    }
}

extern "C" fn flush() {
    print!("{}", std::mem::take(&mut *UNFLUSHED.lock().unwrap()));
    io::stdout().flush().unwrap();
}
