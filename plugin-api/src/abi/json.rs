//! JSON, by way of the `serde_json` of the crate that exports a game or a player.
//!
//! This crate must not use `serde_json` itself. That would show every entry its comparisons of
//! numbers with `Value`, and code such as `total == prices.iter().sum()` would no longer compile.

pub use serde::Serialize;
pub use serde::de::DeserializeOwned;

/// Reads and writes JSON.
pub trait Json {
    fn write(value: &impl Serialize) -> Result<String, String>;
    fn read<T: DeserializeOwned>(text: &[u8]) -> Result<T, String>;
}

/// Declares a type that implements [`Json`].
#[doc(hidden)]
#[macro_export]
macro_rules! __json {
    ($name:ident) => {
        struct $name;

        impl $crate::abi::json::Json for $name {
            fn write(
                value: &impl $crate::abi::json::Serialize,
            ) -> ::std::result::Result<::std::string::String, ::std::string::String> {
                ::serde_json::to_string(value).map_err(|error| error.to_string())
            }

            fn read<T: $crate::abi::json::DeserializeOwned>(
                text: &[u8],
            ) -> ::std::result::Result<T, ::std::string::String> {
                ::serde_json::from_slice(text).map_err(|error| error.to_string())
            }
        }
    };
}
