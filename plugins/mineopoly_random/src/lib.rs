//! The built-in `random` as a plugin.

joust_plugin_api::export_strategy!(joust_strategies::mineopoly::Random);
