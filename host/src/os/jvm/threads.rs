//! Names the fault of an entry that starts a thread.
//!
//! This is no defence: the filter stops the call. But libc makes it with signals blocked, so the
//! worker would die without a word.
#![allow(unsafe_code)]

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use jni_sys::jobject;

use super::jni::Env;
use super::with_jvm;
use crate::os::{LastWords, Notes, exit_now};

static NOTES: OnceLock<Notes> = OnceLock::new();
static IS_EXITING: AtomicBool = AtomicBool::new(false);

/// From now on, `Thread.start` ends the worker.
pub fn forbid_threads() -> Result<(), String> {
    with_jvm(|jvm| {
        NOTES.get_or_init(|| jvm.notes);
        let (thread, shutdown) =
            (jvm.env.class(c"java/lang/Thread")?, jvm.env.class(c"java/lang/Shutdown")?);
        // SAFETY: both methods take nothing and give nothing.
        unsafe {
            jvm.env.rebind(thread, [c"start0", c"()V"], start as *const ())?;
            jvm.env.rebind(shutdown, [c"beforeHalt", c"()V"], exiting as *const ())
        }
    })
}

extern "system" fn start(_: Env, _: jobject) {
    // `System.exit` starts the JDK's shutdown hooks, and is a fault of its own.
    if IS_EXITING.load(Relaxed) {
        return;
    }
    if let Some(notes) = NOTES.get() {
        notes.leave_last_words(LastWords::StartedThread);
    }
    exit_now(1)
}

extern "system" fn exiting(_: Env, _: jobject) {
    IS_EXITING.store(true, Relaxed);
}
