//! A JVM inside a worker, and calls into the harness that runs in it.
#![allow(unsafe_code)]

mod clock;
mod jni;
mod line;
mod threads;

use std::cell::{Cell, OnceCell};
use std::ffi::{CStr, CString};
use std::path::Path;
use std::ptr::NonNull;

use jni_sys::{jclass, jmethodID, jvalue};

use self::jni::Env;
pub use self::threads::forbid_threads;
use super::{LastWords, Library, Notes, exit_now, jvm_library};

/// Room for the arguments of a call. Three bytes for each tile of the largest board fit.
const EXCHANGE_BYTES: usize = 256 << 10;

/// Room for what a game in a warm JVM prints in one request.
const PRINTING_BYTES: usize = 32 << 10;

/// The packages of the JDK in which the harness resets what one game leaves for the next.
const OPENED_PACKAGES: [&CStr; 3] = [c"java.lang", c"java.lang.ref", c"java.util"];

// What `Harness.call` gives in place of an answer.
const THREW: i64 = -1;
const STACK_OVERFLOW: i64 = -2;

/// The code for a JVM.
#[derive(Clone, Copy, Debug)]
pub struct JavaCode {
    /// The class file of `joust.Loader`.
    pub loader: &'static [u8],
    /// Joust's own classes, which that loads.
    pub harness: &'static [u8],
    /// The entry's classes, which are left alone until the first call.
    pub entry: &'static [u8],
    /// Whether all its games share those.
    pub is_warm: bool,
}

/// An exception that a call did not catch.
#[derive(Debug)]
pub struct Thrown {
    /// The entry's file and line, or nothing.
    pub place: CString,
    /// Its class and its message.
    pub message: CString,
    /// A line for each of the entry's own frames, and for each cause.
    pub trace: CString,
}

struct Jvm {
    env: Env,
    harness: jclass,
    call: jmethodID,
    exchange: NonNull<[u8]>,
    /// A length, and then what a game in a warm JVM has printed.
    printing: NonNull<[u8]>,
    /// The game that calls are for.
    game: Cell<i32>,
    notes: Notes,
}

thread_local! {
    static JVM: OnceCell<Jvm> = const { OnceCell::new() };
}

/// Starts a JVM and the harness, for the calling thread. `serve` answers the entry's own calls.
/// A process can do this once.
pub fn start_jvm(
    jdk: &Path,
    options: &[String],
    code: JavaCode,
    serve: line::Serve,
    notes: Notes,
) -> Result<(), String> {
    // SAFETY: it is the machine's own JDK.
    let env = Env::create(unsafe { Library::runtime(&jvm_library(jdk)) }?, options)?;
    let [exchange, printing] =
        [EXCHANGE_BYTES, PRINTING_BYTES].map(|bytes| NonNull::from(vec![0; bytes].leak()));
    // SAFETY: each method gets arguments of the types that it was looked up with. The buffers last
    // for ever, and the harness writes only to these two.
    let (harness, call) = unsafe {
        let loader = env.define_class(c"joust/Loader", code.loader)?;
        let boot =
            env.static_method(loader, c"boot", c"(Ljava/nio/ByteBuffer;)Ljava/lang/Class;")?;
        let harness = env.call_static_object(loader, boot, &[env.buffer(code.harness.into())?])?;
        open_packages_to(env, harness)?;
        let both = c"(Ljava/nio/ByteBuffer;Ljava/nio/ByteBuffer;)V";
        let buffers = [env.buffer(exchange)?, env.buffer(code.entry.into())?];
        env.call_static_void(harness, env.static_method(harness, c"start", both)?, &buffers)?;
        if code.is_warm {
            let warm = env.static_method(harness, c"warm", c"(Ljava/nio/ByteBuffer;)V")?;
            env.call_static_void(harness, warm, &[env.buffer(printing)?])?;
        }
        (harness, env.static_method(harness, c"call", c"(II)J")?)
    };
    line::open(env, harness, serve)?;
    // A warm JVM's time-out never stands, and it may be idle for long.
    if !code.is_warm {
        watch_stack(env, harness, notes)?;
    }
    clock::hide_from_generators(env, code.is_warm)?;
    JVM.with(|jvm| {
        _ = jvm.set(Jvm { env, harness, call, exchange, printing, game: 0.into(), notes });
    });
    Ok(())
}

/// Has the harness keep a note of where the entry is, which outlives a time-out.
fn watch_stack(env: Env, harness: jclass, notes: Notes) -> Result<(), String> {
    // `ManagementFactory` gives the same bean, but makes the JVM's start a quarter longer.
    let factory = env.class(c"sun/management/ManagementFactoryHelper")?;
    let bean =
        env.static_method(factory, c"getThreadMXBean", c"()Ljava/lang/management/ThreadMXBean;")?;
    let types = c"(Ljava/lang/management/ThreadMXBean;Ljava/nio/ByteBuffer;)V";
    let watch = env.static_method(harness, c"watch", types)?;
    // SAFETY: each method gets arguments of the types that it was looked up with. The buffer lasts
    // for ever, and only the harness uses it.
    unsafe {
        let threads = jvalue { l: env.call_static_object(factory, bean, &[])? };
        env.call_static_void(harness, watch, &[threads, env.buffer(notes.trace_room())?])
    }
}

/// `--add-opens` would do this too, but it stops the JVM from using its archive of modules.
fn open_packages_to(env: Env, harness: jclass) -> Result<(), String> {
    let (class, module) = (env.class(c"java/lang/Class")?, env.class(c"java/lang/Module")?);
    let module_of = env.method(class, c"getModule", c"()Ljava/lang/Module;")?;
    let open = env.method(module, c"implAddOpens", c"(Ljava/lang/String;Ljava/lang/Module;)V")?;
    // SAFETY: each method gets an object and arguments of the types that it was looked up with.
    unsafe {
        let (base, own) =
            (env.call_object(class, module_of)?, env.call_object(harness, module_of)?);
        for package in OPENED_PACKAGES {
            env.call_void(base, open, &[env.string(package)?, jvalue { l: own }])?;
        }
    }
    Ok(())
}

/// Makes one call of the harness, with `parts` one after another as its arguments. If the entry
/// runs out of stack or memory, the worker ends.
pub fn call_java(operation: i32, parts: &[&[u8]]) -> Result<u32, Thrown> {
    with_jvm(|jvm| {
        // SAFETY: Java uses the buffer only during a call.
        let mut room = unsafe { &mut *jvm.exchange.as_ptr() };
        for part in parts {
            let Some(place) = room.split_off_mut(..part.len()) else { exit_now(2) };
            place.copy_from_slice(part);
        }
        let arguments = [jvalue { i: jvm.game.get() }, jvalue { i: operation }];
        // SAFETY: the method takes two `int`s, and gives a `long`.
        let answer = unsafe { jvm.env.call_static_long(jvm.harness, jvm.call, &arguments) };
        if let Some(Ok(answer)) = answer.map(u32::try_from) {
            return Ok(answer);
        }
        // The harness catches everything, unless it has no memory left to do so.
        let place = if answer.is_some() { jvm.text_at(0) } else { CString::default() };
        if answer == Some(THREW) {
            let message = jvm.text_at(place.count_bytes() + 1);
            let trace = jvm.text_at(place.count_bytes() + message.count_bytes() + 2);
            return Err(Thrown { place, message, trace });
        }
        let is_stack = answer == Some(STACK_OVERFLOW);
        let words = if is_stack { LastWords::StackOverflow } else { LastWords::OutOfMemory };
        jvm.notes.path(place.as_bytes());
        jvm.notes.leave_last_words(words);
        exit_now(1)
    })
}

/// Says which game of a warm JVM the next calls are for.
pub fn turn_java_to(game: usize) {
    with_jvm(|jvm| jvm.game.set(game as i32));
}

/// What the games of a warm JVM have printed since this was last asked.
pub fn take_java_printing() -> Vec<u8> {
    with_jvm(|jvm| {
        // SAFETY: Java uses the buffer only during a call.
        let buffer = unsafe { &mut *jvm.printing.as_ptr() };
        let Some((length, bytes)) = buffer.split_first_chunk_mut() else { return Vec::new() };
        let length = u32::from_ne_bytes(std::mem::take(length));
        bytes.get(..length as usize).unwrap_or_default().into()
    })
}

/// The text that the last call left in the exchange.
pub fn java_text() -> CString {
    with_jvm(|jvm| jvm.text_at(0))
}

/// Starts the stream from which `new Random()` takes its seeds.
pub fn seed_new_generators(seed: i64) {
    with_jvm(|jvm| clock::restart(jvm.env, seed));
}

/// Only a worker's own mistake can get here without a JVM.
fn with_jvm<T>(task: impl FnOnce(&Jvm) -> T) -> T {
    JVM.with(|jvm| task(jvm.get().unwrap_or_else(|| exit_now(2))))
}

impl Jvm {
    fn text_at(&self, start: usize) -> CString {
        // SAFETY: Java uses the buffer only during a call.
        let bytes = unsafe { self.exchange.as_ref() }.get(start..).unwrap_or_default();
        CStr::from_bytes_until_nul(bytes).unwrap_or_default().into()
    }
}
