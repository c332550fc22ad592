"""Areas that slow or stop a walk: their shapes, the feet that a leg counts, and how far one gets among them."""
