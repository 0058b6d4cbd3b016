"""Space: the stage, bodies, the player, mirrors, beams and the camera."""
