"""Before the flop: each choice takes the hands that rank inside its width."""
