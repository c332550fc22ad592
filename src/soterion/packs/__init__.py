"""The built-in content and homebrew packs: loading, merging, checking and editing them."""
