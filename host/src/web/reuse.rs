//! Spares a night the filming of games that it filmed the night before.
//!
//! A page with replays ends in a seal: a digest of the program and of all that the page was made
//! from, and a checksum of the page. While both fit, making it again would give the same page.

use std::env;
use std::path::Path;
use std::sync::LazyLock;

use super::folder;
use crate::assessment::mistakes;
use crate::model::GameRef;
use crate::support::digest::Digest;
use crate::support::files::FileError;

/// What tells this build of Joust from another, whose pages may differ though its version does not.
static PROGRAM: LazyLock<Option<String>> = LazyLock::new(|| {
    let file = env::current_exe().ok()?.metadata().ok()?;
    Some(format!("{} {} {:?}", env!("CARGO_PKG_VERSION"), file.len(), file.modified().ok()?))
});

/// The page for `place`: the one that is there if it was made from the same `inputs`, and otherwise
/// what `render` gives, which must depend on nothing else.
pub fn reuse_or_render(
    game: GameRef,
    folder: &Path,
    place: &str,
    inputs: &str,
    render: impl FnOnce() -> Result<String, FileError>,
) -> Result<String, FileError> {
    let Some(program) = PROGRAM.as_deref() else { return render() };
    let setting = format!("{program} {} {}\n", game.full_name(), mistakes::are_judged(game));
    let digest = Digest::of([&setting, inputs]).hex(32);
    let seal =
        |html: &str| format!("\n<!-- {digest} {:08x} -->\n", crc32fast::hash(html.as_bytes()));
    let is_sealed = |page: &String| {
        let parts = page.split_at_checked(page.len().saturating_sub(seal("").len()));
        parts.is_some_and(|(html, end)| end == seal(html))
    };
    if let Some(page) = folder::read(folder, place).filter(is_sealed) {
        return Ok(page);
    }
    let mut page = render()?;
    page += &seal(&page);
    Ok(page)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::mineopoly::Mineopoly;

    #[test]
    fn a_page_is_rendered_again_only_if_its_inputs_or_its_bytes_have_changed() {
        let site = tempfile::tempdir().unwrap();
        let page = |inputs, html: &str| {
            reuse_or_render(&Mineopoly, site.path(), "a.html", inputs, || Ok(html.into())).unwrap()
        };
        let first = page("game 1", "first");
        folder::write(site.path(), "a.html", &first).unwrap();
        assert_eq!(page("game 1", "second"), first);
        assert!(page("game 2", "second").starts_with("second"));
        for damaged in [first.replace("first", "fists"), first[..9].into(), "é".repeat(99)] {
            folder::write(site.path(), "a.html", &damaged).unwrap();
            assert!(page("game 1", "second").starts_with("second"), "{damaged}");
        }
    }
}
