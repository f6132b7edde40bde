//! The built-in `greedy` as a plugin.

joust_plugin_api::export_agent!(joust_strategies::musketeers::Greedy);
