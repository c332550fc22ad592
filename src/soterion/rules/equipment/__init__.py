"""What goods and suits of armor are worth, weigh and soak."""
