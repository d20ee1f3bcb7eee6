"""The general HMM's inference."""
