"""Players who try to win a room in few sentences. They ask the solver nothing."""
