"""Records and makes calls of the changed functions. Only text leaves it: nothing is pickled."""
