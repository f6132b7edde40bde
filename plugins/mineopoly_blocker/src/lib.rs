//! The built-in `blocker` as a plugin.

joust_plugin_api::export_strategy!(joust_strategies::mineopoly::Blocker);
