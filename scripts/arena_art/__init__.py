"""The maps, textures and models of games/arena."""
