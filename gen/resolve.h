/* Settles names, colours, defaults and references, and so turns records into the model. */
#ifndef GEN_RESOLVE_H
#define GEN_RESOLVE_H

#include "load.h"

/* If errors were reported, the result is fit only for finding more: an entry whose name is faulty
 * has "" for its macro. */
spec *resolve_spec(messages *log, const record *root);

#endif
