"""Why our policies take each action of a mix, in a player's words."""
