//! Finds a game's function table in a library.
#![allow(unsafe_code)]

use std::path::Path;

use crate::model::{GameRef, TableRef, Unfit};
use crate::os::{self, Library};
use crate::support::text::Label;
use crate::worker;

/// Loads a library into the host, where its code can do whatever the host can.
pub fn load_trusted(game: GameRef, path: &Path) -> Result<TableRef, Unfit> {
    // Without a slash, the loader would search the system's folders for the name.
    let path = std::path::absolute(path).map_err(|error| Unfit::unreadable(&error))?;
    // SAFETY: the user has vouched for it, by asking that it plays in this process.
    table(game, unsafe { Library::open(&path) }.map_err(|why| explain(&why))?, false)
}

/// Loads a library into a worker that has been prepared.
pub(super) fn load_in_worker(
    game: GameRef,
    path: &Path,
    layout_checked: bool,
) -> Result<TableRef, Unfit> {
    // SAFETY: whatever the library does to this process harms only its own entry.
    let library = unsafe { Library::open(path) }.map_err(|why| explain(&why))?;
    os::watch_streams(library);
    let table = table(game, library, layout_checked)?;
    if let Some(flush) = table.lifecycle().flush {
        // SAFETY: the function takes nothing, and its library is never unloaded.
        unsafe { os::flush_with(flush) };
    }
    Ok(table)
}

fn table(game: GameRef, library: Library, layout_checked: bool) -> Result<TableRef, Unfit> {
    let table = (game.boundary.find)(library, layout_checked)?;
    if !table.can_act() {
        return Err(Unfit::CannotAct);
    }
    worker::connect_services(library);
    Ok(table)
}

/// What the loader's message means for an entry's author.
fn explain(message: &str) -> Unfit {
    let between = |start, end| Some(message.split_once(start)?.1.split(end).next()?.trim());
    let says = |words| message.contains(words);
    if let Some(version) = between("version `", '\'').filter(|_| says("not found")) {
        Unfit::NewerSystem(Label::name(version))
    } else if let Some(symbol) = between("undefined symbol: ", ',') {
        let sanitizers = ["__asan_", "__hwasan_", "__msan_", "__tsan_", "__ubsan_"];
        if sanitizers.iter().any(|prefix| symbol.starts_with(prefix)) {
            return Unfit::Sanitizer;
        }
        Unfit::Undefined(Label::at_most(200, symbol))
    } else if says("static TLS") {
        Unfit::StaticTls
    } else if says("failed to map segment") || says("cannot map zero-fill pages") {
        Unfit::NoRoom
    } else if says("executable stack") {
        Unfit::ExecutableStack
    } else if says("position-independent executable") {
        Unfit::NotALibrary
    } else {
        Unfit::Unloadable(Label::new(message))
    }
}
