"""What a simulated fight needs before and after its slots are played."""
