"""The jobs that join chances to payouts."""
