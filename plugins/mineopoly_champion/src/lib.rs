//! The built-in `champion` as a plugin.

joust_plugin_api::export_strategy!(joust_strategies::mineopoly::Champion);
