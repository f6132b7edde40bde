//! The line on which an entry in Java calls the worker: one native method, and a buffer for its arguments.
#![allow(unsafe_code)]

use std::cell::OnceCell;
use std::ptr::NonNull;

use jni_sys::jclass;

use super::jni::Env;

/// A simulator's game on the largest board fits, also as text.
const LINE_BYTES: usize = 1 << 20;

/// Takes an operation, the buffer, and the length of the arguments in it.
pub type Serve = fn(i32, &mut [u8], usize) -> i64;

thread_local! {
    static LINE: OnceCell<(NonNull<[u8]>, Serve)> = const { OnceCell::new() };
}

/// Has `serve` answer this thread's calls.
pub(super) fn open(env: Env, harness: jclass, serve: Serve) -> Result<(), String> {
    let line = NonNull::from(Box::leak(vec![0; LINE_BYTES].into_boxed_slice()));
    LINE.with(|own| _ = own.set((line, serve)));
    let connect =
        env.static_method(harness, c"connect", c"(Ljava/nio/ByteBuffer;)Ljava/lang/Class;")?;
    // SAFETY: the buffer lasts for ever, and both methods have the types that are given for them.
    unsafe {
        let class = env.call_static_object(harness, connect, &[env.buffer(line)?])?;
        env.rebind(class, [c"ask", c"(II)J"], ask as *const ())
    }
}

extern "system" fn ask(_: Env, _: jclass, operation: i32, length: i32) -> i64 {
    LINE.with(|own| {
        let Some(&(mut line, serve)) = own.get() else { return -1 };
        // SAFETY: the entry has one thread, which is in this call.
        serve(operation, unsafe { line.as_mut() }, length as usize)
    })
}
