//! The functions that an entry calls, directly or with their arguments as bytes.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_void};
use std::ptr::{self, NonNull};
use std::rc::{Rc, Weak};
use std::sync::Once;

use joust_plugin_api::abi::mineopoly::RawPoint;
use joust_plugin_api::abi::services::{self, Services};

use super::state::{Mode, ServiceState};
use crate::games;
use crate::model::{Drawing, Ink, Tile, read_text};
use crate::os::Library;

static SERVICES: Services = Services {
    parameter,
    refuse_parameter,
    micros_left,
    is_drawing,
    mark,
    path,
    note,
    is_in_process,
};

thread_local! {
    /// That of the player whom this thread is calling.
    static CURRENT: RefCell<Weak<ServiceState>> = const { RefCell::new(Weak::new()) };
}

pub(super) fn activate(state: &Rc<ServiceState>) {
    CURRENT.set(Rc::downgrade(state));
}

/// Hands the table to a library, if that wants it.
pub fn connect(library: Library) {
    type Connect = extern "C" fn(&'static Services);
    if let Some(function) = library.symbol("joust_services_v1") {
        // SAFETY: the boundary gives the symbol this type, and whoever loaded the library answers for it.
        unsafe { std::mem::transmute::<NonNull<c_void>, Connect>(function)(&SERVICES) };
    }
}

/// The built-ins use the host's own copy of the API.
pub(super) fn connect_builtins() {
    static CONNECTED: Once = Once::new();
    CONNECTED.call_once(|| services::connect(&SERVICES));
}

fn with_state<T>(task: impl FnOnce(&ServiceState) -> T) -> Option<T> {
    // An entry's own thread-locals may call as their thread ends, when this one is gone.
    let state = CURRENT.try_with(|current| current.borrow().upgrade()).ok()??;
    Some(task(&state))
}

unsafe extern "C" fn parameter(key: *const c_char) -> *const c_char {
    // SAFETY: the entry passes text that ends in NUL.
    let key = unsafe { read_text(key) };
    with_state(|state| state.parameter(&key).map(CStr::as_ptr)).flatten().unwrap_or(ptr::null())
}

unsafe extern "C" fn refuse_parameter(key: *const c_char, reason: *const c_char) {
    // SAFETY: the entry passes texts that end in NUL.
    let (key, reason) = unsafe { (read_text(key), read_text(reason)) };
    with_state(|state| state.refuse_parameter(&key, &reason));
}

extern "C" fn micros_left() -> u64 {
    with_state(|state| state.time_left().as_micros() as u64).unwrap_or(0)
}

extern "C" fn is_drawing() -> u32 {
    with_state(|state| state.is_drawing.into()).unwrap_or(0)
}

extern "C" fn is_in_process() -> u32 {
    with_state(|state| (state.mode == Mode::InProcess).into()).unwrap_or(0)
}

extern "C" fn mark(tile: RawPoint, ink: u32) {
    stroke(Drawing::mark, ink, [tile]);
}

unsafe extern "C" fn path(tiles: *const RawPoint, count: u32, ink: u32) {
    // SAFETY: the entry passes that many tiles.
    stroke(Drawing::path, ink, (0..count as usize).map(|index| unsafe { tiles.add(index).read() }));
}

unsafe extern "C" fn note(text: *const c_char) {
    // SAFETY: the entry passes text that ends in NUL.
    with_state(|state| state.draw(|drawing| drawing.write(&unsafe { read_text(text) })));
}

/// A tile that is very far off the board comes nearer, and stays off it. An ink that there is not is the last one.
fn stroke(
    add: fn(&mut Drawing, Ink, &[Tile]),
    ink: u32,
    tiles: impl IntoIterator<Item = RawPoint>,
) {
    let narrow =
        |RawPoint { x, y }| [x, y].map(|at| at.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
    let tiles = tiles.into_iter().take(Drawing::MOST_TILES + 1).map(narrow);
    let ink = Ink::ALL.get(ink as usize).copied().unwrap_or(Ink::Black);
    with_state(|state| state.draw(|drawing| add(drawing, ink, &tiles.collect::<Vec<_>>())));
}

/// Carries out an operation for code that is not native. Its arguments are the first `length` bytes of `line`.
/// A parameter's value goes there too, and so does the simulator's answer. It gives -1 for no answer.
pub fn serve_encoded(operation: i32, line: &mut [u8], length: usize) -> i64 {
    const PARAMETER: i32 = 0;
    const REFUSE_PARAMETER: i32 = 1;
    const MICROS_LEFT: i32 = 2;
    const IS_DRAWING: i32 = 3;
    const MARK: i32 = 4;
    const PATH: i32 = 5;
    const NOTE: i32 = 6;
    const SIMULATE: i32 = 7;

    let arguments = line.get(..length).unwrap_or_default();
    let text = || String::from_utf8_lossy(arguments).into_owned();
    match operation {
        PARAMETER => {
            let value = with_state(|state| state.parameter(&text()).map(CStr::to_owned)).flatten();
            if let Some(value) = value
                && let Some(place) = line.get_mut(..value.count_bytes())
            {
                place.copy_from_slice(value.as_bytes());
                return place.len() as i64;
            }
        }
        REFUSE_PARAMETER => {
            if let Some((key, reason)) = text().split_once('=') {
                with_state(|state| state.refuse_parameter(key, reason));
            }
        }
        MICROS_LEFT => return micros_left() as i64,
        IS_DRAWING => return is_drawing().into(),
        MARK | PATH => {
            let mut words = arguments.as_chunks().0.iter().map(|&word| i32::from_be_bytes(word));
            let ink = words.next().unwrap_or(0) as u32;
            let tiles =
                std::iter::from_fn(|| Some(RawPoint { x: words.next()?, y: words.next()? }));
            stroke(if operation == MARK { Drawing::mark } else { Drawing::path }, ink, tiles);
        }
        NOTE => _ = with_state(|state| state.draw(|drawing| drawing.write(&text()))),
        SIMULATE => {
            let answer = games::simulate(arguments);
            if let Some(place) = line.get_mut(..answer.len()) {
                place.copy_from_slice(&answer);
                return place.len() as i64;
            }
        }
        _ => {}
    }
    -1
}
