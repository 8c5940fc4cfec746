"""From rules and chances to a game's payout, whatever the chances came from."""
