"""For plugin authors: assertions, strategies and the plugin laws."""
