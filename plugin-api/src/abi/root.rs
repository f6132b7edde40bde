//! The `abi_stable` root module in which a Rust entry exports its table, and gets its layout checked.

use abi_stable::library::{CheckTypeLayout, LibHeader, RootModule, RootModuleResult};
use abi_stable::prefix_type::{PrefixRefTrait, PrefixTypeTrait};
use abi_stable::sabi_types::VersionStrings;
use abi_stable::std_types::ROk;

pub use self::module::RootRef;
use super::{Table, guard};

#[expect(clippy::expl_impl_clone_on_copy, reason = "in the code that the derive writes")]
mod module {
    /// The root module: nothing but the game's table.
    #[repr(C)]
    #[derive(abi_stable::StableAbi)]
    #[sabi(kind(Prefix(prefix_ref = RootRef)))]
    pub struct Root<T: Copy> {
        /// The entry's functions.
        #[sabi(last_prefix_field)]
        pub table: T,
    }
}

/// Makes `RootRef<$table>` a root module. This cannot be generic, because each one owns statics.
macro_rules! root_module {
    ($table:ty) => {
        impl RootModule for RootRef<$table> {
            abi_stable::declare_root_module_statics! {RootRef<$table>}
            const BASE_NAME: &'static str = <$table>::GAME;
            const NAME: &'static str = <$table>::GAME;
            const VERSION_STRINGS: VersionStrings = VersionStrings::new("1.0.0");
        }

        impl From<RootRef<$table>> for $table {
            fn from(root: RootRef<$table>) -> Self {
                root.table()
            }
        }
    };
}

root_module!(super::mineopoly::MineopolyTable);
root_module!(super::musketeers::MusketeersTable);
root_module!(super::player::PlayerTable);
root_module!(super::rules::RulesTable);

/// An author's type as one game's entry.
#[doc(hidden)]
pub trait Export {
    type Table: Table;
    const TABLE: Self::Table;
}

/// The value of the one symbol that a Rust entry exports.
#[doc(hidden)]
pub type Header = LibHeader;

#[doc(hidden)]
pub const fn header<E: Export>() -> Header {
    // SAFETY: `construct::<E>` returns the very module type that the header describes.
    unsafe {
        LibHeader::from_constructor::<<E::Table as Table>::Root>(
            construct::<E>,
            CheckTypeLayout::Yes,
        )
    }
}

extern "C" fn construct<E: Export>() -> RootModuleResult {
    guard::record_panic_locations();
    let root = module::Root { table: E::TABLE }.leak_into_prefix();
    // SAFETY: the loader casts the erased reference back to the type that the header describes.
    ROk(unsafe { root.to_prefix_ref().cast() })
}

#[doc(hidden)]
#[macro_export]
macro_rules! __export {
    ($export:ty) => {
        // The symbol that abi_stable looks for. Its own attribute for this would make every entry
        // depend on it directly.
        #[unsafe(export_name = "_1as_0lib_1header_0root_bmodule_bloader")]
        static JOUST_ENTRY: $crate::abi::root::Header = $crate::abi::root::header::<$export>();

        #[unsafe(export_name = "joust_services_v1")]
        extern "C" fn __joust_services(services: &'static $crate::abi::services::Services) {
            $crate::abi::services::connect(services);
        }
    };
}
