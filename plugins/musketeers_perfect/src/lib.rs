//! The built-in `perfect` as a plugin.

joust_plugin_api::export_agent!(joust_strategies::musketeers::Perfect);
