"""The one model of code. No other layer parses source."""
