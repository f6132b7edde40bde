use std::fmt::Display;
use std::str::FromStr;

use crate::abi::services;

/// The value that the user gave as `ENTRY:KEY=VALUE`, or else `default`, which also sets its type.
///
/// Read parameters once, when your value is made. If a value is not of the type, the command stops
/// with an error that names it. A unit test always gets the default.
///
/// ```
/// use joust_plugin_api::parameter;
///
/// struct Digger {
///     depth: u32,
///     greed: f64,
/// }
///
/// impl Default for Digger {
///     // `joust match mineopoly .:depth=5,greed=0.2 miner`
///     fn default() -> Self {
///         Self { depth: parameter("depth", 3), greed: parameter("greed", 0.5) }
///     }
/// }
/// assert_eq!(Digger::default().depth, 3);
/// ```
pub fn parameter<T: FromStr<Err: Display>>(key: &str, default: T) -> T {
    let Some(host) = services::host() else { return default };
    match host.value_of(key).map(|value| value.parse::<T>()) {
        Some(Ok(value)) => value,
        Some(Err(reason)) => {
            host.refuse(key, &reason.to_string());
            default
        }
        None => default,
    }
}
