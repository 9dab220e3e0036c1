#include "exercise.h"

/* TODO: everything. */
