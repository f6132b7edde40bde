//! Makes `new Random()` repeatable, and leaves the clock alone for everything else.
//!
//! Its seed is `seedUniquifier() ^ System.nanoTime()`, and the first of those steps a number that
//! nothing else uses. So `nanoTime` is replaced by a function that gives 0 just after such a step.
#![allow(unsafe_code)]

use std::cell::Cell;

use jni_sys::{jclass, jfieldID, jobject};

use super::jni::Env;
use crate::os::family;

/// The `AtomicLong` that `Random` steps, its field, and its value when it was last looked at.
#[derive(Clone, Copy)]
struct Uniquifier {
    object: jobject,
    field: jfieldID,
    seen: i64,
}

thread_local! {
    /// Only the entry's thread has one.
    static UNIQUIFIER: Cell<Option<Uniquifier>> = const { Cell::new(None) };
}

/// The JVM must have been told not to inline its own `nanoTime`. If it `is_warm`, the clock stands
/// still: each of its games has that number to itself, and none reads the time.
pub(super) fn hide_from_generators(env: Env, is_warm: bool) -> Result<(), String> {
    let (random, atomic) = (c"java/util/Random", c"java/util/concurrent/atomic/AtomicLong");
    let kind = c"Ljava/util/concurrent/atomic/AtomicLong;";
    let object = env.static_object(env.class(random)?, c"seedUniquifier", kind)?;
    let field = env.field(env.class(atomic)?, c"value", c"J")?;
    UNIQUIFIER.set(Some(Uniquifier { object, field, seen: 0 }));
    restart(env, 0);
    let function = if is_warm { no_time as *const () } else { nano_time as *const () };
    // SAFETY: the method is static, takes nothing and gives a `long`.
    unsafe { env.rebind(env.class(c"java/lang/System")?, [c"nanoTime", c"()J"], function) }
}

pub(super) fn restart(env: Env, start: i64) {
    let Some(uniquifier) = UNIQUIFIER.get() else { return };
    // Each step multiplies, so an odd start has the longest period.
    let seen = start | 1;
    // SAFETY: it is the object's own `long`.
    unsafe { env.set_long(uniquifier.object, uniquifier.field, seen) };
    UNIQUIFIER.set(Some(Uniquifier { seen, ..uniquifier }));
}

extern "system" fn no_time(_: Env, _: jclass) -> i64 {
    0
}

extern "system" fn nano_time(env: Env, _: jclass) -> i64 {
    if let Some(uniquifier) = UNIQUIFIER.get() {
        // SAFETY: it is the object's own `long`.
        let seen = unsafe { env.long(uniquifier.object, uniquifier.field) };
        if seen != uniquifier.seen {
            UNIQUIFIER.set(Some(Uniquifier { seen, ..uniquifier }));
            return 0;
        }
    }
    family::steady_time().as_nanos() as i64
}
