"""The maps, textures, models, sounds and icons of games/arena."""
